// The panel that makes Discord say no.
/** @import { Channel, State, Wish } from './types.js' */
import { byId, element } from './dom.js';
import { meddle } from './server.js';

const permissions = Object.entries({
  'View Channel': 2 ** 10, 'Send Messages': 2 ** 11, 'Attach Files': 2 ** 15,
  'Create Public Threads': 2 ** 35, 'Send Messages in Threads': 2 ** 38,
});

/** @param {string} label @param {boolean} checked @param {Wish} flip */
const toggle = (label, checked, flip) =>
  element('label', {}, element('input', { type: 'checkbox', checked, onchange: () => meddle(flip) }), label);

/** @param {Channel} here */
function switches(here) {
  if (!here.guild_id) return [element('p', {}, 'Permissions and locks are for a server’s channels.')];
  const all = [toggle('The bot is in this server', !here.absent, { installed: here.absent })];
  const flipCommands = here.commandsOnly ? { installed: false } : { commandsOnly: true };
  if (here.absent) all.push(toggle('The server has its commands', here.commandsOnly, flipCommands));
  if (here.parent_id) all.push(toggle('This thread is locked', here.locked, { locked: !here.locked }));
  for (const [name, bit] of here.absent ? [] : permissions) {
    const denied = (BigInt(here.denied) & BigInt(bit)) !== 0n;
    all.push(toggle(name, !denied, { denied: here.denied + (denied ? -bit : bit) }));
  }
  return all;
}

let drawnFor = '';

/** @param {State} state */
export function drawMishaps({ channels, channel, traffic, problems, activities, unverified }) {
  const here = channels.find(c => c.id === channel);
  const look = JSON.stringify([here, activities, unverified]);
  const activity = toggle('The app has an Activity', activities, { activities: !activities });
  const verified = toggle('The app is verified', !unverified, { unverified: !unverified });
  if (here && drawnFor !== look) byId('switches').replaceChildren(...switches(here), activity, verified);
  drawnFor = look;
  byId('launcher').hidden = !activities;
  byId('traffic').textContent = `${traffic.requests} requests, ${traffic.injected + traffic.refused} refused. ` +
    `Invalid in ten minutes: ${traffic.invalid} of 10,000. Logins today: ${traffic.logins} of 1,000.`;
  byId('violations').textContent = problems.at(-1) ?? '';
}

byId('restart').onclick = async () => {
  const button = byId('restart');
  const label = button.textContent;
  button.textContent = 'Restarting…';
  button.inert = true;
  await meddle({ restart: true });
  button.textContent = label;
  button.inert = false;
};
