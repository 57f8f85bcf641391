// What the command box offers for a line.
/** @import { Choice, Command, State } from './types.js' */
import { act } from './server.js';

/** @typedef {{line: string, label: string, note: string}} Offer */

const subcommand = 1, yesOrNo = 5, user = 6, attachment = 11;

/** @param {string} text @param {string} typed */
const begins = (text, typed) => text.toLowerCase().startsWith(typed.toLowerCase());

/** @param {Command | undefined} option @param {State} state @returns {Choice[]} */
function knownValues(option, state) {
  if (option?.type === yesOrNo) return ['true', 'false'].map(value => ({ name: '', value }));
  if (option?.type === user) return state.users.map(u => ({ name: '', value: '@' + u.global_name }));
  return option?.choices ?? [];
}

/** @param {State} state */
const commandPaths = state => state.commands.flatMap(c => c.options?.[0]?.type === subcommand
  ? c.options.map(sub => ({ ...sub, path: `/${c.name} ${sub.name} ` }))
  : [{ ...c, path: `/${c.name} ` }]);

/** Returns the name of the option that takes a file, if the line's command has one. @param {string} line @param {State} state */
export const fileOption = (line, state) =>
  commandPaths(state).find(c => begins(line + ' ', c.path))?.options?.find(o => o.type === attachment)?.name;

/** @param {string} line @param {State} state @returns {Promise<Offer[]>} */
export async function suggestions(line, state) {
  const paths = commandPaths(state);
  const command = paths.find(c => begins(line, c.path));
  if (!command) return paths.filter(c => line && begins(c.path, line)).map(c => ({ line: c.path, label: c.path, note: c.description }));

  const word = line.slice(line.lastIndexOf(' ') + 1);
  const before = line.slice(0, line.length - word.length);
  const [name = '', typed] = word.split(':');
  const options = command.options ?? [];
  if (typed === undefined) {
    return options.filter(o => !line.includes(` ${o.name}:`) && begins(o.name, name))
      .map(o => ({ line: `${before}${o.name}:`, label: o.name, note: o.description }));
  }
  const option = options.find(o => o.name === name);
  const values = option?.autocomplete
    ? (await act({ suggest: line }))?.choices ?? []
    : knownValues(option, state).filter(c => begins(c.value, typed));
  return values.map(c => ({ line: `${before}${name}:${c.value} `, label: c.value, note: c.name }));
}
