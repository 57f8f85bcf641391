// Fingers, mice and keys on a board.
/** @import { Host, Point } from './types.js' */
import { distance, shape } from './shapes.js';

/** How many pixels a finger may slip and still be tapping. */
const slop = 16;

/**
 * Follows one pointer from a surface, in a board's coordinates. Up gets no point if the touch was cancelled.
 * Any touch may turn out to be a swipe, so only a tap or a drag from a piece is to play.
 * @param {Host} host
 * @param {{down(at: Point): void, move(at: Point, tapping: boolean): void, up(at: Point | null, tapping: boolean): void}} hand
 * @param {GlobalEventHandlers & Element} surface
 */
export function follow({ svg, layer }, hand, surface = svg) {
  /** @type {PointerEvent | undefined} */
  let first;
  let tapping = false;
  const place = (/** @type {PointerEvent} */ e) => new DOMPoint(e.clientX, e.clientY).matrixTransform(layer.getScreenCTM()?.inverse());
  surface.onpointerdown = event => {
    if (!event.isPrimary || event.button !== 0) return;
    [first, tapping] = [event, true];
    surface.setPointerCapture(event.pointerId);
    hand.down(place(event));
  };
  surface.onpointermove = event => {
    if (event.pointerId === first?.pointerId) hand.move(place(event), tapping &&= distance(first, event) < slop);
  };
  surface.onpointerup = surface.onpointercancel = event => {
    if (event.pointerId !== first?.pointerId) return;
    first = undefined;
    hand.up(event.type === 'pointerup' ? place(event) : null, tapping);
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
