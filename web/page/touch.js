// Fingers, mice and keys on a board.
/** @import { Point } from './types.js' */
import { shape } from './shapes.js';

/**
 * Follows one pointer from a surface, in a board's coordinates. Up gets no point if the touch was cancelled.
 * @param {SVGSVGElement} svg
 * @param {{down(at: Point): void, move(at: Point): void, up(at: Point | null): void}} hand
 * @param {GlobalEventHandlers & Element} surface
 */
export function follow(svg, hand, surface = svg) {
  /** @type {number | null} */
  let pointer = null;
  const place = (/** @type {PointerEvent} */ e) => new DOMPoint(e.clientX, e.clientY).matrixTransform(svg.getScreenCTM()?.inverse());
  surface.onpointerdown = event => {
    if (!event.isPrimary || event.button !== 0) return;
    pointer = event.pointerId;
    surface.setPointerCapture(pointer);
    hand.down(place(event));
  };
  surface.onpointermove = event => {
    if (event.pointerId === pointer) hand.move(place(event));
  };
  surface.onpointerup = surface.onpointercancel = event => {
    if (event.pointerId !== pointer) return;
    pointer = null;
    hand.up(event.type === 'pointerup' ? place(event) : null);
  };
}

/**
 * Makes shapes a button for keys and screen readers. Pointers are handled by the board as a whole.
 * @param {string} name @param {string} spoken @param {() => void} activate @param {SVGElement[]} shapes
 */
export function spot(name, spoken, activate, ...shapes) {
  const node = shape('g', { class: 'spot', role: 'button', tabindex: 0, 'aria-label': spoken, 'data-name': name }, ...shapes);
  node.onclick = event => {
    if (event.detail === 0) activate();
  };
  node.onkeydown = event => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    event.stopPropagation();
    activate();
  };
  return node;
}
