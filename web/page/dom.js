// Builds elements. Text never passes through HTML.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  Object.assign(node, properties);
  node.append(...children);
  return node;
}

/** @param {string} label @param {() => unknown} onclick @param {string} className */
export const button = (label, onclick, className = '') => html('button', { type: 'button', className, onclick }, label);

/** @param {string} id */
export const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** Replaces a node's children, and keeps the focus on the one of the same name, or else on the first that takes it.
 * @param {Element} parent @param {Element[]} children */
export function refill(parent, children) {
  const nameOf = (/** @type {Element | null} */ node) => node?.getAttribute('data-name') ?? node?.textContent;
  const focused = parent.contains(document.activeElement) ? nameOf(document.activeElement) : undefined;
  parent.replaceChildren(...children);
  if (focused === undefined) return;
  const takers = children.filter(node => node.matches('button, [tabindex]'));
  const next = takers.find(node => nameOf(node) === focused) ?? takers[0] ?? parent.closest('[tabindex]');
  if (next instanceof HTMLElement || next instanceof SVGElement) next.focus({ preventScroll: true });
}

export const calm = matchMedia('(prefers-reduced-motion: reduce)');

let fading = 0;

/** @param {string} text */
export function toast(text) {
  byId('toast').textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => { byId('toast').textContent = ''; }, 5000);
}

/** @param {string} caption @param {string} name @param {[string, string][]} values @param {string} chosen */
export const choice = (caption, name, values, chosen = '') => html('label', {}, caption,
  html('select', { name }, ...values.map(([value, text]) => html('option', { value, selected: value === chosen }, text))));

/** A heading and its rows, or nothing without rows. @param {string} heading @param {HTMLElement[]} rows */
export const section = (heading, rows) => rows.length ? [html('h2', {}, heading), html('ul', {}, ...rows)] : [];

/** @param {string} title @param {string} detail @param {Node[]} controls */
export const row = (title, detail, ...controls) =>
  html('li', { className: 'row' }, html('span', {}, html('strong', {}, html('bdi', {}, title)), html('small', {}, detail)), ...controls);

const rightToLeft = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Keeps a text with right-to-left letters from reordering the line that it is put into. @param {string} text */
export const isolate = text => rightToLeft.test(text) ? `\u2068${text}\u2069` : text;

/** Opponents in their order. The first mark keeps a browser from taking the line's direction from a name. @param {string[]} names */
export const versus = names => (names.some(name => rightToLeft.test(name)) ? '\u200e' : '') + names.map(isolate).join(' – ');
