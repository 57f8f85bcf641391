// What the browser keeps. Where storage is denied, as it can be in a frame, it lasts as long as the page.

/** @type {Map<string, string>} */
const meanwhile = new Map();

/** A tab's own value wins, so that two tabs can hold two seats. @param {string} name */
export function recall(name) {
  try {
    return meanwhile.get(name) ?? sessionStorage.getItem(name) ?? localStorage.getItem(name) ?? '';
  } catch {
    return '';
  }
}

/** @param {string} name @param {string} value @param {'tab' | 'browser'} scope */
export function remember(name, value, scope = 'browser') {
  try {
    sessionStorage.setItem(name, value);
    if (scope === 'browser') localStorage.setItem(name, value);
  } catch {
    meanwhile.set(name, value);
  }
}

/** @param {string} name @param {'tab' | 'browser'} scope @returns {unknown} */
export const recallList = (name, scope = 'tab') => JSON.parse((scope === 'tab' ? recall(name) : recallShared(name)) || '[]');

/** Returns the values whose names begin with a text. @param {string} lead */
export function recallAll(lead) {
  try {
    const names = new Set([...meanwhile.keys(), ...Object.keys(sessionStorage), ...Object.keys(localStorage)]);
    return [...names].filter(name => name.startsWith(lead)).flatMap(name => [...new Set([recall(name), localStorage.getItem(name) ?? ''])]);
  } catch {
    return [...meanwhile].filter(([name]) => name.startsWith(lead)).map(([, value]) => value);
  }
}

/** @param {string} name */
export function forget(name) {
  meanwhile.delete(name);
  try {
    sessionStorage.removeItem(name);
    localStorage.removeItem(name);
  } catch {
    // Nothing was stored there.
  }
}

/** Returns the rest of each name that begins with a text. @param {string} lead */
export const namesWith = lead =>
  lasts() ? Object.keys(localStorage).filter(name => name.startsWith(lead)).map(name => name.slice(lead.length)) : [];

/** Whether what is remembered outlives the page. */
export function lasts() {
  try {
    return !!localStorage;
  } catch {
    return false;
  }
}

/** Leaves nothing of whoever was signed in. The browser is then the guest whose key it has kept aside, or a new one. */
export function signOut() {
  const aside = recallShared('aside'), language = recall('language');
  forgetAll();
  remember('language', language);
  changeKey(aside, '');
}

export function forgetAll() {
  meanwhile.clear();
  try {
    sessionStorage.clear();
    localStorage.clear();
  } catch {
    // Nothing was stored there.
  }
}

/** Is the same in all tabs. @param {string} name */
export function recallShared(name) {
  try {
    return meanwhile.get(name) ?? localStorage.getItem(name) ?? '';
  } catch {
    return '';
  }
}

/** The secret by which the server knows whom this browser stands for. */
export function browserKey() {
  if (!recallShared('solver')) remember('solver', randomKey());
  return recallShared('solver');
}

/** Makes the browser someone else's. Its guest's key can be kept aside, for their matches and for after a sign-out.
 * @param {string} key @param {string} aside */
export function changeKey(key, aside) {
  remember('solver', key);
  remember('aside', aside);
  remember('name', '');
}

export const randomKey = () => crypto.getRandomValues(new BigUint64Array(2)).reduce((key, n) => key + n.toString(36), '');
