// The form for a record from elsewhere: pasted or from a file, with a list of its games if it holds several.
/** @import { Go, Seat } from './types.js' */
import { button, choice, html, toast } from './dom.js';
import { recall } from './memory.js';
import { gamePicker, pickedGame } from './play.js';
import { folded, once } from './sheet.js';
import { post, t } from './site.js';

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

/** @param {Go} go */
export function recordForm(go) {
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
    const form = { name: recall('name'), game: pickedGame(), against: 'record', record: record.value, number };
    await once(() => post('create', form).then(follow));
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
  return folded('record', t('page.record'), gamePicker(), record, contents, picker,
    html('div', { className: 'pair' }, button(t('page.file'), () => picker.click()), button(t('page.open'), open)));
}
