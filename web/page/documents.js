// The privacy policy, the terms and the way to report a problem. They open over the page, since an Activity has no way back.
import { inDiscord } from './activity.js';
import { button, html } from './dom.js';
import { complain } from './sheet.js';
import { site, t } from './site.js';

/** The content policy lets no text be parsed as HTML, so the browser loads it as a document.
 * @param {string} address @returns {Promise<Element | null | undefined>} */
const load = address => new Promise(resolve => {
  const request = new XMLHttpRequest();
  request.open('GET', address);
  request.responseType = 'document';
  request.onloadend = () => resolve(request.responseXML?.querySelector('.policy'));
  request.send();
});

/** @param {string} address */
async function open(address) {
  const article = await load(address);
  if (!article) return complain(t('offline.needed'));
  for (const link of article.querySelectorAll('a')) {
    if (inDiscord) link.replaceWith(...link.childNodes); // its frame can follow no link
    else link.target = '_blank';
  }
  document.querySelector('.document')?.remove(); // of a double tap
  const dialog = html('dialog', { className: 'document' }, article);
  dialog.append(html('footer', {}, button(t('page.close'), () => dialog.close())));
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  dialog.scrollTop = 0;
}

export const documentLinks = () => html('nav', { className: 'documents' }, ...['privacy', 'terms', 'problems'].map(name => {
  const href = `page/${name}.html`;
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    void open(href + '?language=' + site.setup.language);
  };
  return html('a', { href, onclick }, t('page.' + name));
}));
