// Sheets that rise over the page, and the parts that they and the home page share.
/** @import { Miniature } from './types.js' */
/** @import { IconName } from './icons.js' */
import { byId, html, toast } from './dom.js';
import { icon, iconButton } from './icons.js';
import { shape } from './shapes.js';
import { messageOf, t } from './site.js';

/** A tap beside it closes it. @param {string} title @param {Node[]} parts */
export function sheet(title, ...parts) {
  const dialog = html('dialog', { className: 'sheet', ariaLabel: title });
  const heading = html('div', { className: 'heading' }, html('h2', {}, title), iconButton('close', t('page.close'), () => dialog.close()));
  dialog.append(html('div', {}, heading, ...parts, html('p', { className: 'trouble', role: 'alert' })));
  dialog.onclick = ({ target }) => {
    if (target === dialog) dialog.close();
  };
  return dialog;
}

export function closeSheets() {
  for (const open of document.querySelectorAll('dialog')) open.close();
}

/** Shows a sheet in the place of any other, until it is closed. @param {string} title @param {Node[]} parts */
export function showSheet(title, ...parts) {
  closeSheets();
  const dialog = document.body.appendChild(sheet(title, ...parts));
  dialog.onclose = () => dialog.remove();
  dialog.showModal();
}

/** Says what went wrong: in the open sheet, which would hide a toast. @param {unknown} error */
export function complain(error) {
  const trouble = document.querySelector('[open] .trouble');
  if (!trouble) return toast(messageOf(error));
  trouble.textContent = messageOf(error);
  trouble.scrollIntoView({ block: 'nearest' });
}

let busy = false;

/** Ignores a second tap while the first is on its way. @param {() => Promise<unknown>} work */
export async function once(work) {
  if (busy) return;
  busy = true;
  byId('main').ariaBusy = 'true';
  document.querySelector('[open] .trouble')?.replaceChildren();
  await work().catch(complain);
  busy = false;
  byId('main').ariaBusy = null;
}

/** @param {IconName} name @param {string} label @param {() => unknown} onclick */
export const labelled = (name, label, onclick, className = '') =>
  html('button', { type: 'button', className, onclick }, icon(name), label);

/** A part that is folded away. @param {IconName} name @param {string} label @param {Node[]} parts */
export const folded = (name, label, ...parts) =>
  html('details', { className: 'settings' }, html('summary', {}, icon(name), label, icon('next')), ...parts);

/** @param {Miniature} board */
export const miniature = ({ size, strokes }, flipped = false) => shape('svg',
  { class: flipped ? 'board flipped' : 'board', viewBox: `${-size / 2} ${-size / 2} ${size} ${size}`, 'aria-hidden': 'true' },
  ...strokes.map(({ path, ink, width }) => shape('path', { d: path, fill: width ? 'none' : ink, stroke: ink, 'stroke-width': width })));
