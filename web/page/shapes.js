// The drawing parts that the boards share.
/** @import { Point, Shirt } from './types.js' */

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function shape(tag, attributes = {}, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {Point} at @param {number} width @param {number} height @param {Record<string, string | number>} more */
export const box = (at, width, height, more) => shape('rect', { x: at.x - width / 2, y: at.y - height / 2, width, height, ...more });

/** @param {Point} at @param {number} r @param {Record<string, string | number>} more */
export const disc = (at, r, more) => shape('circle', { cx: at.x, cy: at.y, r, ...more });

/** @param {Point} from @param {Point} to @param {Record<string, string | number>} more */
export const line = (from, to, more) => shape('line', { x1: from.x, y1: from.y, x2: to.x, y2: to.y, ...more });

/** @param {Point} at @param {string} text @param {Record<string, string | number>} more */
export const label = (at, text, more) => shape('text', { x: at.x, y: at.y, 'aria-hidden': 'true', ...more }, text);

/** @param {Point} from @param {Point} to @param {string} stroke */
export function arrow(from, to, stroke, look = '') {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const wing = (/** @type {number} */ turn) => `${to.x - 18 * Math.cos(angle + turn)} ${to.y - 18 * Math.sin(angle + turn)}`;
  return shape('path', { class: 'arrow ' + look, stroke,
    d: `M${from.x} ${from.y}L${to.x} ${to.y}M${wing(0.5)}L${to.x} ${to.y}L${wing(-0.5)}` });
}

export const middle = { x: 0, y: 0 };

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Point} at */
export const translate = at => `translate(${at.x}px, ${at.y}px)`;

/** A shirt 100 units wide, about the origin. @param {Shirt} shirt */
export function jersey({ body, print, stripes, hoops }) {
  const d = 'M0-35 9-37 15-44 29-41 50-19 37-3 29-11V44H-29V-11L-37-3-50-19-29-41-15-44-9-37Z';
  return shape('g', {},
    shape('path', { d, fill: body, stroke: print === '#ffffff' ? '#a4b4c4' : '#10171f', 'stroke-width': 4 }),
    ...(stripes ? [-22, 0, 22] : []).map(x => box({ x, y: 4 }, 12, 78, { fill: stripes })),
    ...hoops.map((fill, i) => box({ x: 0, y: 24 + 12 * i }, 56, 12, { fill })));
}
