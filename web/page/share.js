// The dialog that shares a match which is over: its read-only link, the GIF and the notation.
/** @import { History } from './history.js' */
/** @import { Form, SavedFile, Share } from './types.js' */
import { sheet } from './actions.js';
import { command, inDiscord } from './activity.js';
import { button, html, refill } from './dom.js';
import { messageOf, post, site, t } from './site.js';

/** @param {SavedFile} file */
function save({ name, base64 }) {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), letter => letter.charCodeAt(0))]));
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Form} form names the match and the pass @param {History} history @param {AbortSignal} moot */
export async function share(form, { stop, looksBack, turn }, moot) {
  const body = html('div', { className: 'sharing' }), news = html('p', { role: 'status' });

  /** @param {() => Promise<unknown>} work @param {string} done */
  async function attempt(work, done = '') {
    if (body.ariaBusy) return;
    body.ariaBusy = 'true';
    news.textContent = await work().then(() => done, messageOf);
    body.ariaBusy = null;
  }

  /** @param {string} address */
  function linkParts(address) {
    const link = html('input', { readOnly: true, ariaLabel: t('sharing.button'), onfocus: () => link.select() });
    const atTurn = html('input', { type: 'checkbox', checked: looksBack });
    const fill = atTurn.onchange = () => { link.value = address + (atTurn.checked ? `?turn=${stop}` : ''); };
    const copy = async () => {
      link.select();
      await Promise.resolve().then(() => navigator.clipboard.writeText(link.value)).catch(() => { throw new Error(t('sharing.by-hand')); });
    };
    const send = () => navigator.share({ url: link.value }).catch(() => null); // they have changed their mind
    fill();
    return [link, html('label', { hidden: !looksBack }, atTurn, turn),
      html('div', { className: 'pair' }, button(t('sharing.copy'), () => attempt(copy, t('sharing.copied')), 'primary'),
        ...'share' in navigator && !inDiscord ? [button(t('sharing.send'), send)] : []),
      button(t('sharing.revoke'), () => attempt(() => post('unshare', form).then(draw), t('sharing.revoked')))];
  }

  /** @param {Share} own */
  function draw({ path }) {
    const address = new URL(path, site.setup.publicURL ? site.setup.publicURL + '/' : location.href).href;
    // Discord's frame saves no files, so there they open in a browser, by the link.
    const file = (/** @type {string} */ label, /** @type {'gif' | 'notation'} */ route, /** @type {string} */ name) => button(label, () =>
      attempt(() => inDiscord ? command('OPEN_EXTERNAL_LINK', { url: `${address}${name}` }) : post(route, form).then(save)));
    refill(body, [html('p', {}, t('sharing.about')),
      ...path ? linkParts(address) : [button(t('sharing.make'), () => attempt(() => post('share', form).then(draw)), 'primary')],
      html('div', { className: 'pair', hidden: inDiscord && !path },
        file('GIF', 'gif', '/replay.gif'), file(t('replay.notation'), 'notation', '/notation.txt'))]);
  }

  sheet(t('sharing.button'), [body, news], moot);
  await attempt(() => post('shared', form).then(draw));
}
