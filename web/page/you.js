// Who you are: name, shirt and switches, and the devices that stand for you.
/** @import { Change, Device, Go, Place } from './types.js' */
import { ask } from './actions.js';
import { inDiscord } from './activity.js';
import { button, html, row } from './dom.js';
import { iconButton } from './icons.js';
import { browserKey, changeKey, recallAll, recallShared, remember, signOut } from './memory.js';
import { jersey, shape } from './shapes.js';
import { complain, labelled, once, showSheet } from './sheet.js';
import { allHeld, bringFinished, noteSettings } from './shelf.js';
import { afterSignOut, post, site, t } from './site.js';

/** So many passes fit into one form. */
const batch = 400;

/** Sends all the passes that the browser holds. @param {'take-over' | 'erase'} route @param {string} browser */
export async function sendPasses(route, browser) {
  const passes = recallAll('pass:');
  do await post(route, { browser, name: recallShared('name'), passes: passes.splice(0, batch) });
  while (passes.length);
}

/** Earlier releases kept a guest's matches in the browser alone, and a list of them. */
export async function takeOver() {
  if (!recallShared('matches') || inDiscord) return;
  await sendPasses('take-over', browserKey());
  remember('matches', '');
}

/** @param {string} label @param {boolean} checked @param {(on: boolean) => unknown} set */
export function toggle(label, checked, set) {
  const box = html('input', { type: 'checkbox', checked, onchange: () => set(box.checked) });
  return html('label', {}, label, box);
}

export const readYou = () => afterSignOut(() => post('you'));

export async function showYou() {
  const { account, display, settings } = await readYou();
  let saving = Promise.resolve(); // one after the other, so that the last tap holds
  const save = (/** @type {Change} */ change) => saving = saving.then(() => post('settings', { change })).then(you => {
    remember('name', you.settings.name);
    noteSettings(you);
    for (const shirt of shirts) shirt.ariaPressed = String(shirt.value === you.settings.shirt);
  }, complain);
  const placeholder = display || t('player.guest');
  const name = html('input', { value: settings.name, placeholder, maxLength: 32, dir: 'auto', onchange: () => save({ name: name.value }) });
  const shirts = [iconButton('again', t('you.any-shirt'), () => null, ''), ...site.setup.shirts.map(shirt =>
    html('button', { value: shirt.name, ariaLabel: t('shirt.' + shirt.name) },
      shape('svg', { viewBox: '-54 -50 108 100', 'aria-hidden': 'true' }, jersey(shirt))))];
  for (const shirt of shirts) {
    shirt.ariaPressed = String(shirt.value === settings.shirt);
    shirt.onclick = () => save({ shirt: shirt.value });
  }
  showSheet(t('you.title'), html('p', {}, t(account ? 'you.account' : 'you.guest')), html('label', {}, t('page.name'), name),
    html('div', { className: 'shirts' }, ...shirts),
    toggle(t('toggle.hints'), settings.hints, hints => save({ hints })),
    toggle(t('toggle.auto-roll'), settings.autoRoll, autoRoll => save({ autoRoll })),
    toggle(t('toggle.fast-ai'), settings.fastAI, fastAI => save({ fastAI })));
}

/** Signing out clears the browser, so it asks first if a match is nowhere else. */
async function mayClear() {
  await bringFinished();
  return !allHeld().length || !!await ask(t('offline.sign-out'), [['yes', t('you.sign-out')]]);
}

/** @param {Go} go */
export async function showDevices(go) {
  const { account } = await readYou(), devices = await post('devices');
  const end = async (/** @type {Device} */ { id, current }) => {
    if (current && !await mayClear()) return;
    await post('sign-out', { signIn: id });
    if (!current) return showDevices(go);
    signOut();
    go({});
  };
  const canEnd = (/** @type {Device} */ { current }) => !current || !inDiscord && (account || devices.length > 1);
  const rows = devices.map(device => row(device.label,
    device.current ? t('you.this-device') : new Date(device.seen).toLocaleDateString(site.setup.language, { dateStyle: 'medium' }),
    ...canEnd(device) ? [button(t('you.sign-out'), () => once(() => end(device)))] : []));
  const code = html('input', { ariaLabel: t('you.code'), placeholder: t('you.code'), autocapitalize: 'characters', required: true });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    void once(() => offerSignIn(code.value, go));
  };
  const typed = html('form', { className: 'pair', onsubmit }, code, html('button', {}, t('you.sign-in')));
  showSheet(t('you.devices'), html('ul', {}, ...rows), labelled('link', t('you.carry'), () => once(showCode), 'item primary'),
    ...inDiscord ? [] : [html('p', {}, t('you.have-code')), typed]);
}

async function showCode() {
  const { code } = await post('sign-in-code', { name: recallShared('name') });
  const link = `${site.setup.publicURL || new URL('.', location.href).href.slice(0, -1)}/#sign-in=${code}`;
  const field = html('input', { readOnly: true, value: link, ariaLabel: t('you.carry'), onfocus: () => field.select() });
  const copy = labelled('copy', t('page.copy'), () => once(async () => {
    field.select();
    if (isSecureContext) await navigator.clipboard.writeText(link).then(() => copy.replaceChildren(t('you.copied')), () => null);
  }), 'primary');
  showSheet(t('you.carry'), html('p', {}, t('you.code-about')), html('output', { className: 'code' }, code),
    html('div', { className: 'pair' }, field, copy));
}

/** Asks first, since anyone can send a link that would sign in as them.
 * @param {string} typed a code, or its link @param {Go} go @param {Place} then */
export async function offerSignIn(typed, go, then = {}) {
  const code = typed.replace(/.*=/, ''), [owner, you] = [await post('codes-owner', { code }), await readYou()];
  if (owner.already && then.puzzle) return;
  const signIn = async () => {
    const former = browserKey(), { key } = await post('redeem', { code });
    const aside = recallShared('aside');
    changeKey(key, you.account || aside && !you.known ? aside : former);
    go(then.puzzle ? then : { remark: t('you.signed-in', { Name: owner.name }) }, true); // a remark would cover the puzzle's task
  };
  const warning = t(owner.account ? 'you.as-account' : 'you.as-guest');
  showSheet(t('you.sign-in-as', { Name: owner.name }), html('p', {}, warning),
    labelled('check', t('you.sign-in'), () => once(signIn), 'item primary'));
}
