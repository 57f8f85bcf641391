// The banner over the board, for a goal or the end.
import { calm, html } from './dom.js';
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

/** Resolves once the banner has gone. @param {HTMLElement} stage @param {string} title @param {string} subtitle @param {string} ink */
export async function celebrate(stage, title, subtitle, ink) {
  const party = html('div', { className: 'party', ariaHidden: 'true' }, html('p', {}, html('b', {}, title), html('bdi', {}, subtitle)));
  party.style.setProperty('--ink', ink);
  stage.append(party);
  if (subtitle) sound('goal');
  if (subtitle && !calm.matches) confetti(party, ink);
  await new Promise(resume => setTimeout(resume, lasts));
  party.remove();
}
