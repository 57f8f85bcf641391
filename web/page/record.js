// The form for a record from elsewhere: pasted or from a file, with a list of its games if it holds several.
/** @import { Go, Seat } from './types.js' */
import { button, byId, choice, html, toast } from './dom.js';
import { recall } from './memory.js';
import { messageOf, post, t } from './site.js';

const mostKB = 256;

/** Unlike file.text(), a FileReader follows a byte order mark. @param {File} file @returns {Promise<string>} */
const textOf = file => new Promise(resolve => {
  const reader = new FileReader();
  reader.onloadend = () => resolve(typeof reader.result === 'string' ? reader.result : '');
  reader.readAsText(file);
});

/** @param {number} bytes */
function fits(bytes) {
  if (bytes > 1024 * mostKB) toast(t('refusal.large-record', { Most: mostKB }));
  return bytes <= 1024 * mostKB;
}

/** @param {() => string} pickedGame @param {Go} go */
export function recordForm(pickedGame, go) {
  const contents = html('div', { className: 'contents' });
  const forgetContents = () => contents.replaceChildren();
  const record = html('textarea', { ariaLabel: t('page.record'), placeholder: '1. e2 e8 2. e3 e7', oninput: forgetContents });

  /** @param {Seat & {games?: string[]}} answer */
  function follow(answer) {
    if (!answer.games) return go(answer);
    contents.replaceChildren(choice(answer.remark ?? '', 'number', answer.games.map((heading, i) => [String(i + 1), heading])));
    contents.querySelector('select')?.focus();
  }

  async function open() {
    if (!fits(new Blob([record.value]).size)) return;
    const number = Number(contents.querySelector('select')?.value ?? 0);
    byId('main').inert = true; // a second tap would keep the match twice
    await post('create', { name: recall('name'), game: pickedGame(), against: 'record', record: record.value, number })
      .finally(() => { byId('main').inert = false; })
      .then(follow, (/** @type {unknown} */ error) => toast(messageOf(error)));
  }

  const picker = html('input', { type: 'file', hidden: true });
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (!file || !fits(file.size)) return;
    record.value = await textOf(file);
    picker.value = ''; // so that the same file can be chosen again
    forgetContents();
    await open();
  };
  return html('details', { className: 'settings' }, html('summary', {}, '📝 ' + t('page.record')), record, contents, picker,
    html('div', { className: 'ways' }, button(t('page.file'), () => picker.click()), button(t('page.open'), open)));
}
