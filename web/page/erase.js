// Lets a guest erase what the server and this browser hold of them.
/** @import { Go } from './types.js' */
import { ask } from './actions.js';
import { button, toast } from './dom.js';
import { forgetAll, recallAll } from './memory.js';
import { messageOf, post, t } from './site.js';

/** So many passes fit into one form. */
const batch = 400;

/** @param {Go} go */
async function erase(go) {
  if (!await ask(t('page.erase-question'), [['yes', t('page.erase')]])) return;
  const passes = recallAll('pass:');
  try {
    do await post('erase', { passes: passes.splice(0, batch) });
    while (passes.length);
  } catch (error) {
    return toast(messageOf(error));
  }
  const done = t('page.erased');
  forgetAll();
  go({ remark: done });
}

/** @param {Go} go */
export const eraseButton = go => button(t('page.erase'), () => erase(go));
