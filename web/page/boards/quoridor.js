// Quoridor: tap a ring to move, or drag a fence onto the board.
/** @import { QuoridorSketch as Sketch, Board, Host, Point, View } from '../types.js' */
import { html, refill } from '../dom.js';
import { box, disc, distance, label, middle, shape, translate } from '../shapes.js';
import { t } from '../site.js';
import { sound } from '../sound.js';
import { follow, spot } from '../touch.js';

const step = 70, gap = 13, files = 'abcdefghi';
const squares = Array.from(files).flatMap(file => Array.from('123456789', row => file + row));
/** A carried fence floats above the finger, which would hide it. */
const lift = 1.2 * step;
/** @type {Record<string, Point | undefined>} */
const arrows = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };

/** The middle of a square, or of a fence. @param {string} name @param {number} side */
function centre(name, side) {
  const corner = name.length > 2 ? 0.5 : 0;
  return { x: side * step * (files.indexOf(name.charAt(0)) - 4 + corner), y: side * step * (5 - Number(name[1]) - corner) };
}

/** The fence nearest to a point, or '' off the board. @param {Point} at @param {string} way @param {number} side */
function fenceAt(at, way, side) {
  const index = (/** @type {number} */ along) => Math.min(Math.max(Math.round(along / step + 3.5), 0), 7);
  return Math.max(Math.abs(at.x), Math.abs(at.y)) > 4.7 * step ? '' : `${files.charAt(index(side * at.x))}${index(-side * at.y) + 1}${way}`;
}

/** @param {string} name @param {number} side @param {Record<string, string>} look */
function fence(name, side, look) {
  const [width, height] = name.endsWith('h') ? [2 * step - gap, gap] : [gap, 2 * step - gap];
  return box(centre(name, side), width, height, { rx: 6, ...look });
}

/** Points a move out. @param {string} move @param {number} side @param {string} look */
const pointer = (move, side, look) =>
  move.length > 2 ? fence(move, side, { class: 'preview ' + look }) : disc(centre(move, side), 24, { class: look });

/** @param {View} view */
const ground = ({ side, players }) => [
  ...squares.map(square => box(centre(square, side), step - gap, step - gap, { class: 'square', rx: 8 })),
  ...squares.filter(square => /[19]/.test(square)).map(square =>
    box(centre(square, side), step - gap, step - gap,
      { fill: players[Number(square.endsWith('1'))]?.shirt.line ?? '', opacity: 0.32, rx: 8 })),
  ...Array.from(files).flatMap((file, i) => {
    const { x, y } = centre(`${file}${i + 1}`, side);
    return [label({ x, y: 4.5 * step + 8 }, file, { class: 'grid' }), label({ x: -4.5 * step - 6, y }, String(i + 1), { class: 'grid' })];
  }),
];

export const ends = true;

class Maze {
  #ground = shape('g');
  #fences = shape('g');
  #pawns = shape('g', { class: 'pieces' });
  #spots = shape('g');
  /** @type {View | undefined} */
  #view;
  /** The way of the fence in hand, and where it hovers. */
  #way = '';
  #hover = '';
  /** The finger came down on the mover's pawn. */
  #leading = false;
  #latest = '';

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    host.frame(9 * step + 44, 9 * step + 44);
    host.layer.append(this.#ground, this.#fences, this.#spots, this.#pawns);
    this.chips = ['h', 'v'].map(way => host.controls.appendChild(this.#chip(way)));
    follow(host, {
      down: at => {
        this.#leading = this.#active() && distance(centre(this.#sketch().pawns[this.#view?.mover ?? 0] ?? '', host.side), at) < step / 2;
        this.#hoverAt(at);
      },
      move: at => this.#hoverAt(at),
      up: (at, tapping) => {
        if (at && this.#way) this.#drop();
        else if (at && (tapping || this.#leading)) this.#stepTo(at);
      },
    });
  }

  /** A fence to drag. Tapped, it stays in hand until a place is touched. @param {string} way */
  #chip(way) {
    const name = t('quoridor.fence-' + way);
    const chip = html('button', { className: 'chip', value: way }, html('span', {}, name.charAt(0)), name.slice(1));
    let dragged = false;
    follow(this.host, {
      down: () => { dragged = false; },
      move: (at, tapping) => {
        if (!(dragged = !tapping)) return;
        this.#way = way;
        this.#hoverAt({ x: at.x, y: at.y - lift });
      },
      up: at => {
        if (dragged && at && this.#hover) this.#drop();
        else if (dragged) this.#take('');
      },
    }, chip);
    chip.onclick = ({ detail }) => {
      if (!dragged || !detail) this.#take(this.#way === way ? '' : way);
      if (!detail && this.#way) this.host.svg.focus();
    };
    return chip;
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const arrow = arrows[event.key], at = centre(this.#hover, this.#view?.side ?? 1);
    if (!this.#hover || event.target !== this.host.svg || event.key === 'Tab') return;
    event.preventDefault();
    if (arrow) this.#hoverAt({ x: at.x + step * arrow.x, y: at.y + step * arrow.y });
    if (event.key === 'Enter') this.#drop();
    if (event.key === 'Escape') this.#take('');
  }

  #active = () => !!this.#view && this.#view.mover >= 0 && !this.#view.pending.length;

  #sketch = () => /** @type {Sketch} */ (this.#view?.board);

  /** @param {string} way */
  #take(way) {
    this.#way = way;
    this.#hover = way && 'e5' + way;
    if (this.#view) this.draw(this.#view);
  }

  /** @param {Point} at */
  #hoverAt(at) {
    if (!this.#way || !this.#view) return;
    if (this.#hover !== (this.#hover = fenceAt(at, this.#way, this.#view.side))) this.draw(this.#view);
  }

  /** A fence that cannot go there stays in hand, with the reason. */
  #drop() {
    const name = this.#hover;
    if (!name || this.#sketch().barred[name]) return;
    this.#way = this.#hover = '';
    this.host.act('play', name);
  }

  /** @param {Point} at */
  #stepTo(at) {
    const to = this.#active() && this.#sketch().squares.find(square => distance(centre(square, this.#view?.side ?? 1), at) < 0.7 * step);
    if (to) this.host.act('play', to);
  }

  /** @param {View} view */
  draw(view) {
    const first = !this.#view;
    this.#view = view;
    const { pawns, fences, last, squares: reachable } = this.#sketch(), { side, players, mover } = view;
    const sent = view.pending[0]?.move ?? '', ink = (/** @type {number} */ seat) => players[seat]?.shirt.line ?? '';
    if (!this.#active()) this.#way = this.#hover = '';
    if (first) {
      this.#ground.replaceChildren(...ground(view));
      this.#pawns.replaceChildren(...pawns.map((_, seat) => shape('g', {}, disc(middle, 26, { fill: ink(seat), class: 'pawn' }),
        shape('path', { d: 'M0-14 13 9H-13Z', fill: '#10171f', transform: `scale(${seat ? -side : side})` }))));
    }
    [...this.#pawns.children].forEach((pawn, seat) => {
      const square = seat === mover && sent.length === 2 ? sent : pawns[seat] ?? '';
      if (pawn instanceof SVGElement) pawn.style.transform = translate(centre(square, side));
    });
    const placed = sent.length > 2 ? [...fences, { name: sent, seat: mover }] : fences;
    this.#fences.replaceChildren(
      ...placed.map(({ name, seat }) => fence(name, side, { fill: ink(seat), class: name === (sent || last) ? 'newest' : '' })),
      ...this.#preview(side), ...(view.slip ?? []).map(move => pointer(move, side, 'advice slip')),
      ...view.hint.map(move => pointer(move, side, 'advice')));
    const offered = this.#active() && !this.#way ? reachable : [];
    refill(this.#spots, offered.map(square => spot(square, square, () => this.host.act('play', square),
      box(centre(square, side), step, step, { class: 'reach', rx: 12 }),
      disc(centre(square, side), 13, { class: 'ring', stroke: ink(mover) }))));
    for (const chip of this.chips) Object.assign(chip, { disabled: !this.#active(), ariaPressed: String(chip.value === this.#way) });
    if (this.#latest !== (this.#latest = sent || last) && !first) sound(this.#latest.length > 2 ? 'bounce' : 'kick');
    return view.lively ? 250 : 0;
  }

  /** @param {number} side */
  #preview(side) {
    const refusal = this.#sketch().barred[this.#hover];
    this.host.say(refusal ? t('refusal.' + refusal, { Text: this.#hover }) : this.#hover);
    return this.#hover ? [fence(this.#hover, side, { class: refusal ? 'preview barred' : 'preview' })] : [];
  }
}

/** @param {Host} host @returns {Board} */
export const mount = host => new Maze(host);
