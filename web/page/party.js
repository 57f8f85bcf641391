// The banner over the board, for a goal or the end.
/** @import { State } from './types.js' */
import { calm, html } from './dom.js';
import { t } from './site.js';
import { sound } from './sound.js';

const lasts = 2200;

/** @param {HTMLElement} stage @param {string} ink */
function confetti(stage, ink) {
  for (let i = 0; i < 60; i++) {
    const scrap = stage.appendChild(html('i'));
    const angle = Math.random() * 2 * Math.PI, reach = 70 + Math.random() * 190;
    const x = Math.cos(angle) * reach, y = Math.sin(angle) * reach;
    scrap.style.background = [ink, '#fff', ink, '#ff6459', '#6df09a'][i % 5] ?? ink;
    scrap.animate([
      { transform: 'none', easing: 'ease-out' },
      { transform: `translate(${x}px, ${y}px) rotate(${4 * x}deg)`, opacity: 1, offset: 0.4, easing: 'ease-in' },
      { transform: `translate(${1.2 * x}px, ${y + 160}px) rotate(${8 * x}deg)`, opacity: 0 },
    ], { duration: lasts, fill: 'forwards' });
  }
}

/** @param {State} state @param {string} name of who has scored or won, if anyone has @returns {[string, string]} */
function words({ cheer, winner, status }, name) {
  if (!name) return [t(status === 'finished' ? 'picture.draw' : 'picture.called-off'), ''];
  if (!cheer) return [t('picture.winner'), name];
  return [cheer.words, t(winner >= 0 ? 'picture.wins' : 'picture.scores', { Name: name })];
}

/** @param {HTMLElement} stage */
export const dismiss = stage => stage.querySelector('.party')?.remove();

/** Resolves once the banner has gone. Whoever has lost or conceded is told quietly. @param {HTMLElement} stage @param {State} state */
export async function announce(stage, state) {
  const hero = state.players[state.winner >= 0 ? state.winner : state.cheer?.seat ?? -1];
  const beaten = !!hero && !hero.own && state.players.some(player => player.own), festive = hero && !beaten;
  const [title, subtitle] = beaten && state.winner >= 0
    ? [t('page.you-lost'), t('picture.wins', { Name: hero.name })] : words(state, hero?.name ?? '');
  const party = html('div', { className: festive ? 'party' : 'party quiet', ariaHidden: 'true' },
    html('p', {}, html('b', {}, title), html('bdi', {}, subtitle)));
  party.style.setProperty('--ink', festive ? hero.shirt.line : '#b0bfce');
  party.classList.toggle('far', !!hero && hero !== state.players[state.bottom]);
  stage.append(party);
  if (hero) sound(festive ? 'goal' : 'loss');
  if (festive && !calm.matches) confetti(party, hero.shirt.line);
  await new Promise(resume => setTimeout(resume, lasts));
  party.remove();
}
