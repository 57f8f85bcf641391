// What the command box offers for a line, as [line after picking, label, note].

export async function suggestions(line, state, askBot) {
  const starting = (list, typed, name) => list.filter(item => name(item).toLowerCase().startsWith(typed.toLowerCase()));
  const paths = state.commands.flatMap(c => c.options?.[0]?.type === 1
    ? c.options.map(sub => ({ ...sub, path: `/${c.name} ${sub.name} ` }))
    : [{ ...c, path: `/${c.name} ` }]);
  const command = paths.find(c => line.toLowerCase().startsWith(c.path));
  if (!command) return line ? starting(paths, line, c => c.path).map(c => [c.path, c.path, c.description]) : [];

  const word = line.slice(line.lastIndexOf(' ') + 1);
  const before = line.slice(0, line.length - word.length);
  const [name, typed] = word.split(':');
  const options = command.options ?? [];
  if (typed === undefined) {
    return starting(options.filter(o => !line.includes(` ${o.name}:`)), name, o => o.name).map(o => [`${before}${o.name}:`, o.name, o.description]);
  }
  const option = options.find(o => o.name === name) ?? {};
  const plain = values => values.map(value => ({ name: '', value }));
  const known = option.choices ?? { 5: plain(['true', 'false']), 6: plain(state.users.map(u => '@' + u.global_name)) }[option.type] ?? [];
  const values = option.autocomplete ? await askBot(line) : starting(known, typed, c => c.value);
  return values.map(c => [`${before}${name}:${c.value} `, c.value, c.name]);
}
