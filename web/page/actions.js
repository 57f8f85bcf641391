// The buttons under the board, and the invitation of a match that has not begun.
/** @import { State } from './types.js' */
import { button, html } from './dom.js';
import { site, t } from './site.js';

/** Each ability's text and look, in the order of the buttons. @type {[string, string, string][]} */
const looks = [
  ['join', 'button.join', 'primary'], ['start', 'button.start', 'primary'],
  ['meanwhile', 'seek.meanwhile', 'primary'], ['add-ai', 'challenge.add-ai', ''], ['leave', 'button.leave', ''],
  ['rematch', 'button.rematch', 'primary'], ['accept', 'page.to-rematch', 'primary'], ['review', 'button.review', ''],
  ['next', 'learn.next', 'primary'], ['retry', 'learn.retry', 'primary'], ['first-match', 'page.ai', 'primary'],
  ['again', 'learn.again', ''], ['daily', 'puzzle.daily', ''],
  ['another', 'puzzle.another', ''], ['undo', 'button.undo', ''], ['hint', 'button.hint', ''], ['resign', 'button.resign', ''],
  ['unlock', 'button.unlock', ''],
  ['accept-draw', 'button.accept', 'primary'], ['decline-draw', 'button.decline', ''], ['withdraw-draw', 'button.withdraw-draw', ''],
  ['draw', 'button.draw', ''], ['event', 'button.standings', ''], ['level', 'button.level', ''], ['play-on', 'button.play-on', ''],
  ['report', 'button.report', ''],
];

/** @param {State} state @param {(ability: string) => unknown} use */
export const actionButtons = ({ can, level }, use) => looks.filter(([name]) => can.includes(name))
  .map(([name, key, look]) => button(t(key, { Level: t('level.' + level) }), () => name === 'report' ? report(use) : use(name), look));

const complaints = ['report-engine', 'report-thrown', 'report-conduct'];

/** Asks what is wrong, which also confirms the report. @param {(request: string) => unknown} use */
async function report(use) {
  const complaint = await ask(t('page.report'), complaints.map(name => [name, t('button.' + name)]));
  if (complaint) use(complaint);
}

/** Resolves with the value of the answer that is chosen, or with ''.
 * @param {string} question @param {[string, string][]} answers @returns {Promise<string>} */
export function ask(question, answers) {
  const dialog = document.body.appendChild(html('dialog', {}, html('p', {}, question)));
  dialog.append(button(t('button.never-mind'), () => dialog.close()),
    ...answers.map(([value, label]) => button(label, () => dialog.close(value), 'danger')));
  dialog.showModal();
  return new Promise(resolve => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}

/** @param {State} state */
export function invitation({ code }) {
  if (!code) return [];
  const home = site.setup.publicURL ? site.setup.publicURL + '/' : new URL('.', location.href).href;
  const link = html('input', { readOnly: true, value: `${home}#join=${code}`, ariaLabel: t('page.friend'), onfocus: () => link.select() });
  const copy = () => {
    link.select();
    return isSecureContext && navigator.clipboard.writeText(link.value).catch(() => null); // otherwise it is selected, at least
  };
  return [html('p', {}, t('page.invite', { Code: code })), link, button(t('page.copy'), copy, 'primary')];
}
