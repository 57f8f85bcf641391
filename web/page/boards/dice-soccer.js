// Dice Soccer: roll, then tap or drag a player to a cell.
/** @import { DiceSoccerPieceSketch as Piece, DiceSoccerSketch as Sketch, Board, Host, Point, View } from '../types.js' */
import { html, refill } from '../dom.js';
import { arrow, box, disc, jersey, label, line, middle, shape, translate } from '../shapes.js';
import { t } from '../site.js';
import { sound } from '../sound.js';
import { follow, spot } from '../touch.js';

const wide = 92, high = 72, lanes = 'abcde';
const cells = Array.from(lanes).flatMap(lane => Array.from(lane === 'c' ? '123456789' : '2345678', rank => lane + rank));
/** Each face's pips, as places on a 3 by 3 grid. */
const faces = ['', '4', '26', '246', '0268', '02468', '023568'];

/** @param {string} cell @param {number} side */
const centre = (cell, side) => ({ x: side * wide * (lanes.indexOf(cell.charAt(0)) - 2), y: side * high * (5 - Number(cell[1])) });

export const ends = true, pitch = true;

/** @param {Point} at @param {string} name @param {boolean} turned */
const coordinate = (at, name, turned) => label(at, name, { class: 'grid', transform: `rotate(${turned ? -90 : 0} ${at.x} ${at.y})` });

/** @param {Host} host */
const ground = ({ side, turned }) => [
  ...cells.map(cell => box(centre(cell, side), wide + 8, high + 8, { fill: '#fff', rx: 4 })),
  ...cells.map(cell => box(centre(cell, side), wide + 0.5, high + 0.5,
    { class: /[19]/.test(cell) ? 'panel' : (cell.charCodeAt(0) + cell.charCodeAt(1)) % 2 ? 'turf' : 'mown' })),
  line({ x: -2.5 * wide, y: 0 }, { x: 2.5 * wide, y: 0 }, { class: 'faint' }), disc(middle, 64, { class: 'faint' }),
  ...cells.filter(cell => /^a/.test(cell))
    .map(cell => coordinate({ x: -2.5 * wide - 16, y: centre(cell, side).y }, cell.charAt(1), turned)),
  ...Array.from('abde', lane => coordinate({ x: centre(lane + '5', side).x, y: 3.5 * high + 22 }, lane, turned)),
];

/** Points a step out, and leaves its shirt's number in sight. @param {string} move @param {number} side @param {string} ink */
function pointer(move, side, ink) {
  const from = centre(move, side), to = centre(move.slice(2), side);
  return arrow({ x: (2 * from.x + to.x) / 3, y: (2 * from.y + to.y) / 3 }, to, ink);
}

/** @param {number} face */
const pips = face => face
  ? Array.from(faces[face] ?? '', Number)
    .map(pip => disc({ x: 26 * (pip % 3 - 1), y: 26 * (Math.floor(pip / 3) - 1) }, 10, { fill: '#10171f' }))
  : [label(middle, '?', { fill: '#34465a', 'font-size': 64 })];

class Field {
  #lights = shape('g');
  #pieces = shape('g', { class: 'pieces' });
  #spots = shape('g');
  #face = shape('g', { class: 'die' });
  #roll = html('button', { className: 'primary' }, t('dice-soccer.roll'));
  /** @type {View | undefined} */
  #view;
  /** @type {Sketch | undefined} */
  #sketch;
  #picked = '';
  #teams = '';
  /** The finger came down on the picked player. */
  #carrying = false;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    host.frame(5 * wide + 64, 9 * high + 20);
    const pose = `translate(${1.75 * wide} ${-4 * high - 6}) scale(.56) rotate(${host.turned ? -90 : 0})`;
    const die = shape('g', { transform: pose }, this.#face);
    host.layer.append(...ground(host), this.#lights, this.#pieces, die, this.#spots);
    host.controls.append(this.#roll);
    this.#roll.onclick = () => this.#rolls() && host.act('play', 'roll');
    follow(host, {
      down: at => this.#press(this.#cellAt(at)),
      move: (at, tapping) => this.#carrying && !tapping && this.#carry(at),
      up: (at, tapping) => {
        const cell = at ? this.#cellAt(at) : '';
        if (at && (tapping || this.#carrying && cell)) this.#choose(cell);
        this.#place();
      },
    });
  }

  /** @param {string} cell */
  #press(cell) {
    if (this.#owns(cell) && !this.#rolls()) this.#choose(cell);
    this.#carrying = !!cell && cell === this.#picked;
  }

  /** @param {string} cell */
  #owns = cell => !!this.#sketch?.pieces.some(piece => piece.cell === cell && piece.seat === this.#view?.mover);

  /** @param {string} move */
  spell = move => move === 'roll' ? '🎲' : `${move.slice(0, 2)}–${move.slice(2)}`;

  #rolls = () => !!this.#sketch?.moves.includes('roll') && this.#view?.mover !== -1 && !this.#view?.pending.length;

  /** @param {Point} at */
  #cellAt(at) {
    const holds = (/** @type {Point} */ { x, y }) => Math.abs(x - at.x) <= wide / 2 && Math.abs(y - at.y) <= high / 2;
    return cells.find(cell => holds(centre(cell, this.#view?.side ?? 1))) ?? '';
  }

  /** @param {Point} at */
  #carry(at) {
    const piece = this.#pieces.children[this.#sketch?.pieces.findIndex(({ cell }) => cell === this.#picked) ?? -1];
    if (piece instanceof SVGElement) Object.assign(piece.style, { transform: translate(at), transition: 'none' });
  }

  /** A step that is not among the moves goes to the server all the same, which says why not. @param {string} cell */
  #choose(cell) {
    const view = this.#view, sketch = this.#sketch, from = this.#picked;
    if (!view || !sketch || view.mover < 0 || view.pending.length) return;
    if (this.#rolls()) return this.host.act('play', 'roll');
    const own = this.#owns(cell);
    this.#picked = own && !sketch.stuck[cell] ? cell : '';
    if (from && cell && !own) return this.host.act('play', from + cell);
    this.draw(view);
    if (sketch.stuck[cell]) this.host.say(sketch.stuck[cell]);
  }

  /** @param {View} view */
  draw(view) {
    const sketch = /** @type {Sketch} */ (view.board), before = this.#sketch;
    if (sketch.last !== before?.last || view.mover < 0) this.#picked = '';
    this.#view = view;
    this.#sketch = sketch;
    const teams = sketch.pieces.map(({ seat, shirt }) => `${seat} ${shirt}`).join();
    if (this.#teams !== (this.#teams = teams)) this.#pieces.replaceChildren(...sketch.pieces.flatMap(piece => this.#dress(piece, view)));
    this.host.say('', this.#caption(sketch));
    this.#place();
    this.#drawChoices(view, sketch);
    this.#drawDie(view, sketch, before);
    if (before && sketch.last && sketch.last !== before.last) sound('kick');
    return view.lively ? 250 : 0;
  }

  /** @param {Piece} piece @param {View} view */
  #dress({ seat, shirt: number }, { players }) {
    const shirt = players[seat]?.shirt, angle = this.host.turned ? -90 : this.host.facing && seat ? 180 : 0;
    if (!shirt) return [];
    return shape('g', {}, shape('g', { transform: `rotate(${angle})` }, shape('g', { transform: 'scale(.68)' }, jersey(shirt)),
      disc(middle, 15, { fill: shirt.body }), label(middle, String(number), { fill: shirt.print, 'font-size': 32 })));
  }

  /** @param {Sketch} sketch */
  #caption({ die, moves, pieces }) {
    const free = moves.some(move => pieces.some(({ cell, shirt }) => move.startsWith(cell) && shirt !== die));
    return die ? t(free ? 'dice-soccer.free' : 'dice-soccer.rolled', { Roll: die }) : '';
  }

  #place() {
    const sent = this.#view?.pending.find(act => this.#sketch?.moves.includes(act.move))?.move ?? '';
    this.#sketch?.pieces.forEach(({ cell }, i) => {
      const piece = this.#pieces.children[i], at = centre(sent.startsWith(cell) ? sent.slice(2) : cell, this.#view?.side ?? 1);
      if (piece instanceof SVGElement) Object.assign(piece.style, { transform: translate(at), transition: '' });
    });
  }

  /** @param {View} view @param {Sketch} sketch */
  #drawChoices({ side, pending, mover, hint, slip = [] }, { moves, hints, last, pieces }) {
    const steps = mover < 0 || pending.length || moves.includes('roll') ? [] : moves;
    const movable = [...new Set(steps.map(move => move.slice(0, 2)))];
    const targets = steps.filter(move => this.#picked && move.startsWith(this.#picked)).map(move => move.slice(2));
    const light = (/** @type {string} */ cell, /** @type {string} */ look) =>
      box(centre(cell, side), wide - 8, high - 6, { class: look, rx: 12 });
    this.#lights.replaceChildren(
      ...last ? [light(last.slice(2), 'last'), arrow(centre(last, side), centre(last.slice(2), side), '#ffffff55')] : [],
      ...(this.#picked ? [this.#picked] : hints ? movable : []).map(cell => light(cell, 'good')),
      ...(hints ? targets : []).map(cell => disc(centre(cell, side), 15, { class: 'ring', stroke: '#6df09a' })));
    const named = (/** @type {string} */ cell) => `${pieces.find(piece => piece.cell === cell)?.shirt ?? '→'} ${cell}`;
    refill(this.#spots, [...slip.map(move => pointer(move, side, '#ff6b61')), ...hint.map(move => pointer(move, side, '#6df09a')),
      ...[...targets, ...movable].map(cell => spot(cell, named(cell), () => this.#choose(cell), light(cell, 'reach')))]);
  }

  /** The die tumbles for as long as the roll is on its way. @param {View} view @param {Sketch} sketch @param {Sketch | undefined} before */
  #drawDie({ pending, lively }, { die, lastRoll, last }, before) {
    const rolling = pending.some(act => act.move === 'roll'), face = rolling || this.#rolls() ? 0 : die || lastRoll;
    this.#roll.ariaDisabled = String(!this.#rolls());
    this.#face.replaceChildren(box(middle, 100, 100, { fill: '#fff', rx: 22, opacity: die || !face ? 1 : 0.5 }), ...pips(face));
    this.#face.classList.toggle('rolling', rolling);
    if (!before || !die || before.die && before.last === last) return;
    sound('roll');
    if (lively) this.#face.animate({ transform: ['rotate(-400deg) scale(1.3)', 'rotate(15deg) scale(1.1)', 'none'] }, 450);
  }
}

/** @param {Host} host @returns {Board} */
export const mount = host => new Field(host);
