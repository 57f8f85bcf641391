// What an invitation's link opens: whose match it is, and of which game.
/** @import { Go } from './types.js' */
import { button, byId, html } from './dom.js';
import { recallShared } from './memory.js';
import { nameField, sit } from './play.js';
import { miniature } from './sheet.js';
import { afterSignOut, messageOf, post, site, t } from './site.js';

/** Whoever has a seat already is taken to it, also as the guest whose key the browser has kept aside.
 * @param {string} code @param {Go} go @returns {Promise<HTMLElement | undefined>} */
async function card(code, go) {
  const browser = recallShared('aside');
  if (browser && (await post('invitation', { code, browser }).catch(() => undefined))?.seated) {
    go(await post('join', { code, browser }), true);
    return undefined;
  }
  const { id, seated, host, game, terms, you } = await post('invitation', { code });
  if (seated) {
    go({ match: id }, true);
    return undefined;
  }
  const art = site.setup.games.filter(({ kind }) => kind === game).map(offer => miniature(offer.art));
  return html('div', { className: 'home' }, html('div', { className: 'invitation' }, ...art,
    html('h1', {}, t('home.invites', { Name: host, Game: t(game + '.name') })), html('small', {}, `${t(game + '.about')} · ${terms}`),
    ...you.account || you.settings.name ? [] : [nameField()],
    button(t('button.join'), () => sit('join', { code }, seat => go(seat, true)), 'primary'),
    button(t('learn.name'), () => go({ puzzle: true, learn: true, game }), 'ghost')));
}

/** @param {string} code @param {Go} go @param {AbortSignal} ended */
export async function showInvitation(code, go, ended) {
  /** @type {Go} */
  const goOn = (place, instead) => {
    if (!ended.aborted) go(place, instead);
  };
  const shown = await afterSignOut(() => card(code, goOn))
    .catch((/** @type {unknown} */ error) => html('p', { className: 'dead-end' }, messageOf(error), button(t('page.home'), () => go({}))));
  if (shown && !ended.aborted) byId('main').replaceChildren(shown);
}
