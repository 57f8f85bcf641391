// Lets people take a copy of what the server holds of them, and lets a guest erase it.
/** @import { Go } from './types.js' */
import { ask } from './actions.js';
import { html } from './dom.js';
import { browserKey, forgetAll, recallShared, remember } from './memory.js';
import { post, t } from './site.js';
import { readYou, sendPasses } from './you.js';

export async function exportData() {
  const { zip } = await post('export');
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(zip), byte => byte.charCodeAt(0))], { type: 'application/zip' }));
  html('a', { href, download: 'Kickabout.zip' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A Discord user stays signed in: they erase their account with /forget-me. @param {Go} go */
export async function erase(go) {
  const { account } = await readYou(), key = browserKey();
  const question = t('page.erase-question') + (account ? '\n\n' + t('you.erase-account') : '');
  if (!await ask(question, [['yes', t('page.erase')]])) return;
  for (const browser of [key, recallShared('aside')].filter(Boolean)) await sendPasses('erase', browser);
  const done = t('page.erased');
  forgetAll();
  if (account) remember('solver', key);
  go({ remark: done });
}
