// The menu: who you are, language, sound, your data, and the documents.
/** @import { Go } from './types.js' */
import { inDiscord } from './activity.js';
import { documentLinks } from './documents.js';
import { choice, html } from './dom.js';
import { erase, exportData } from './erase.js';
import { keeps } from './install.js';
import { remember } from './memory.js';
import { labelled, once, showSheet } from './sheet.js';
import { site, t } from './site.js';
import { muted, toggleSound } from './sound.js';
import { showDevices, showYou, toggle } from './you.js';

export const showOffline = async () => (await import('./offline/sheet.js')).showOffline();

/** @param {Go} go @param {() => unknown} restart */
export async function showMenu(go, restart) {
  const notifications = await import('./push.js').then(push => push.menuItems(), () => []);
  const language = choice(t('page.language'), 'language', Object.entries(site.setup.languages), site.setup.language);
  language.onchange = ({ target }) => {
    if (target instanceof HTMLSelectElement) remember('language', target.value);
    restart();
  };
  const data = [
    labelled('download', t('you.export'), () => once(exportData), 'item'),
    labelled('close', t('page.erase'), () => once(() => erase(go)), 'item'),
  ];
  showSheet(t('home.menu'),
    labelled('person', t('you.title'), () => once(showYou), 'item'),
    labelled('device', t('you.devices'), () => once(() => showDevices(go)), 'item'),
    ...keeps ? [labelled('offline', t('offline.title'), () => once(showOffline), 'item')] : [],
    language, toggle(t('page.sound'), !muted(), toggleSound), ...notifications,
    ...inDiscord ? [] : [html('fieldset', {}, ...data)], documentLinks());
}
