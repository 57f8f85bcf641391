// Paper soccer: tap a ring, or drag the ball along the grid.
/** @import { PaperSoccerSketch as Sketch, Board, Host, Point, View } from '../types.js' */
import { refill } from '../dom.js';
import { arrow, box, disc, distance, frame, line, middle, shape, translate } from '../shapes.js';
import { t } from '../site.js';
import { sound } from '../sound.js';
import { follow, spot } from '../touch.js';

const cell = 60, stepTime = 130;
const across = [0, 1, 1, 1, 0, -1, -1, -1], down = [-1, -1, 0, 1, 1, 1, 0, -1];
const keys = ['W8', 'E9', 'D6', 'C3', 'X2', 'Z1', 'A4', 'Q7'].map(([letter = '', digit = '']) => ['Key' + letter, 'Numpad' + digit]);

/** A step as it looks on a board that may be upside down. It is its own inverse. @param {string | number} step @param {number} side */
const asSeen = (step, side) => Number(step) ^ (side < 0 ? 4 : 0);

/** @param {Point} from @param {string} step @param {number} side */
const next = (from, step, side) =>
  ({ x: from.x + cell * (across[asSeen(step, side)] ?? 0), y: from.y + cell * (down[asSeen(step, side)] ?? 0) });

/** The points that steps lead through, from a start. @param {Point} start @param {Iterable<string>} steps @param {number} side */
function trail(start, steps, side) {
  const points = [start];
  for (const step of steps) points.push(next(points.at(-1) ?? start, step, side));
  return points;
}

/** @param {Sketch} sketch @param {View} view */
function ground({ width, length }, { players, side }) {
  const x = width * cell / 2, y = length * cell / 2;
  const parts = [];
  for (let row = 0; row < length; row++) {
    parts.push(box({ x: 0, y: cell * (row + 0.5) - y }, 2 * x, cell, { class: row % 2 ? 'mown' : 'turf' }));
    for (let column = 1; column < width && row > 0; column++) {
      parts.push(disc({ x: cell * column - x, y: cell * row - y }, 3.5, { class: 'dot' }));
    }
  }
  parts.push(line({ x: -x, y: 0 }, { x, y: 0 }, { class: 'faint' }), disc(middle, 1.5 * cell, { class: 'faint' }));
  players.forEach(({ shirt }, seat) => {
    const end = side * (seat ? -1 : 1), mouth = end * y, back = end * (y + cell);
    const net = [-3, -2, -1, 0, 1, 2, 3].map(i => `M${i * cell / 4} ${mouth}V${back}`).join('') +
      [1, 2, 3].map(i => `M${-cell} ${mouth + end * i * cell / 4}H${cell}`).join('');
    parts.push(box({ x: 0, y: (mouth + back) / 2 }, 2 * cell, cell, { class: 'panel' }),
      shape('path', { d: net, stroke: shirt.line, class: 'net' }),
      shape('path', { d: `M${-x} 0V${mouth}H${-cell}M${x} 0V${mouth}H${cell}`, class: 'chalk' }),
      shape('path', { d: `M${-cell} ${mouth}V${back}H${cell}V${mouth}`, stroke: shirt.line, class: 'posts' }));
    // Chevrons beside the goal that a side attacks.
    const chevrons = [-2, 2].flatMap(at => [0, 16].map(i => `M${at * cell - 16} ${-end * (y + 14 + i)}l16 ${-end * 13}l16 ${end * 13}`));
    parts.push(shape('path', { d: chevrons.join(''), stroke: shirt.line, class: 'chevrons' }));
  });
  return parts;
}

/** @param {Point} at @param {string} way @param {string} stroke */
function mark(at, way, stroke) {
  if (way === 'score') return disc(at, 14, { class: 'good' });
  if (way === 'concede') return shape('path', { d: `M${at.x - 10} ${at.y - 10}l20 20m0-20l-20 20`, class: 'bad' });
  return disc(at, 11, { class: way === 'bounce' ? 'ring bouncy' : 'ring', stroke });
}

class Pitch {
  #ground = shape('g');
  #lines = shape('g', { class: 'lines' });
  #marks = shape('g');
  #ball = shape('g', { class: 'ball' }, shape('image', { href: 'page/icon.svg', x: -19, y: -19, width: 38, height: 38 }));
  /** @type {View | undefined} */
  #view;
  /** The steps on the screen, the turn among them, and the ways on from there. */
  #drawn = '';
  #turn = '';
  /** @type {{step: string, way: string, at: Point}[]} */
  #ways = [];
  /** A step that ends the turn waits for the finger to lift. */
  #held = '';
  #points = [middle];
  #finger = middle;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    host.svg.append(this.#ground, this.#lines, this.#marks, this.#ball);
    follow(host.svg, {
      down: at => this.#touch(this.#finger = at, 0.72, false),
      move: at => this.#drag(at),
      up: at => this.#lift(!!at),
    });
  }

  /** @param {string} move @param {number} side */
  spell = (move, side) => '↑↗→↘↓↙←↖'.charAt(asSeen(move, side)) + '\ufe0e';

  /** @param {KeyboardEvent} event */
  key({ code, target, ctrlKey, metaKey }) {
    if (!this.#view || ctrlKey || metaKey || target instanceof HTMLSelectElement) return;
    const step = String(asSeen(keys.findIndex(names => names.includes(code)), this.#view.side));
    if (this.#ways.some(way => way.step === step)) this.host.act('play', step);
    if (code === 'Backspace' && this.#turn && this.#ways.length) this.host.act('undo');
  }

  /** A quick finger skips points, so its way is filled in. @param {Point} to */
  #drag(to) {
    const from = this.#finger, samples = Math.ceil(distance(from, to) / (cell / 6));
    for (let i = 1; i <= samples; i++) {
      this.#touch({ x: from.x + (to.x - from.x) * i / samples, y: from.y + (to.y - from.y) * i / samples }, 0.4, true);
    }
    this.#finger = to;
  }

  /** @param {Point} at @param {number} reach in cells @param {boolean} dragging */
  #touch(at, reach, dragging) {
    const [tip = middle, before] = this.#points.slice(-2).reverse();
    const [nearest] = this.#ways.toSorted((a, b) => distance(a.at, at) - distance(b.at, at));
    const near = (/** @type {Point} */ point) => distance(point, at) < reach * cell;
    if (!nearest) return;
    if (distance(tip, at) < distance(nearest.at, at) && near(tip)) this.#hold('');
    else if (dragging && this.#turn && before && near(before)) this.#send('undo', '');
    else if (near(nearest.at) && nearest.way === 'bounce') this.#send('play', nearest.step);
    else if (near(nearest.at)) this.#hold(nearest.step);
  }

  /** @param {string} step */
  #hold(step) {
    if (step === this.#held || !this.#view) return;
    this.#held = step;
    this.draw(this.#view);
  }

  /** @param {'play' | 'undo'} what @param {string} step */
  #send(what, step) {
    this.#held = '';
    this.host.act(what, step);
  }

  /** @param {boolean} meant */
  #lift(meant) {
    if (meant && this.#held) this.#send('play', this.#held);
    else this.#hold('');
  }

  /** @param {View} view */
  draw(view) {
    const sketch = /** @type {Sketch} */ (view.board), { side, mover, players } = view;
    if (!this.#view || JSON.stringify(this.#view.players.map(p => p.shirt)) !== JSON.stringify(players.map(p => p.shirt))) {
      frame(this.host.svg, (sketch.width + 0.8) * cell, (sketch.length + 2.5) * cell);
      this.#ground.replaceChildren(...ground(sketch, view));
    }
    this.#view = view;
    this.#turn = sketch.turn;
    let known = true; // until a whole turn is taken back
    for (const act of view.pending) {
      known &&= act.do !== 'undo' || this.#turn !== '';
      this.#turn = act.do === 'undo' ? this.#turn.slice(0, -1) : this.#turn + act.move;
    }
    const kickOff = sketch.over && view.playOn, settled = kickOff ? 0 : sketch.steps.length - sketch.turn.length;
    const steps = sketch.steps.slice(0, settled) + this.#turn;
    const tip = (this.#points = trail(middle, steps, side)).at(-1) ?? middle;
    const midTurn = !this.#turn || this.#turn === sketch.turn || sketch.ways[this.#turn] === 'bounce';
    const goesOn = known && midTurn && (kickOff || !sketch.over);
    this.#ways = Array.from(goesOn ? '01234567' : '')
      .map(step => ({ step, way: sketch.ways[this.#turn + step] ?? '', at: next(tip, step, side) }))
      .filter(({ way }) => way);
    if (!this.#ways.some(way => way.step === this.#held)) this.#held = '';
    this.#drawMarks(view, tip);
    const shown = steps + this.#held;
    return this.#drawLines(view, shown, sketch.sides.slice(0, settled).padEnd(shown.length, String(mover)));
  }

  /** @param {View} view @param {Point} tip */
  #drawMarks({ players, mover, side, hint, pending }, tip) {
    const names = t('page.directions').split(', '), ink = players[mover]?.shirt.line ?? '';
    const advice = trail(tip, pending.length ? [] : hint, side);
    refill(this.#marks, [
      ...advice.slice(1).map((to, i) => arrow(advice[i] ?? to, to, '#6df09a')),
      ...this.#ways.map(({ step, way, at }) => spot(step, `${names[asSeen(step, side)] ?? ''}, ${t('page.' + way)}`,
        () => this.#send('play', step), box(at, cell, cell, { class: 'reach', rx: 14 }), mark(at, way, ink))),
    ]);
  }

  /** Adds and removes only what has changed, and rolls the ball along what is new.
   * @param {View} view @param {string} steps @param {string} sides */
  #drawLines({ players, side, lively, mover }, steps, sides) {
    if (steps === this.#drawn) return 0;
    let same = 0;
    while (same < steps.length && steps[same] === this.#drawn[same]) same++;
    this.#drawn = steps;
    const points = trail(middle, steps, side), fresh = points.slice(same), rolls = lively && fresh.length < 60;
    for (const old of [...this.#lines.children].slice(same)) old.remove();
    fresh.slice(1).forEach((to, i) => {
      const seat = Number(sides[same + i]), delay = rolls ? i * stepTime : 0;
      const drawn = this.#lines.appendChild(line(fresh[i] ?? to, to, { stroke: players[seat]?.shirt.line ?? '', pathLength: 1 }));
      if (rolls && seat !== mover) drawn.animate({ strokeDashoffset: [1, 0] }, { duration: stepTime, delay, fill: 'backwards' });
      if (rolls || i === 0) sound(sides[same + i] === sides[same + i - 1] ? 'bounce' : 'kick', delay);
    });
    const latest = sides.search(/(.)\1*$/);
    [...this.#lines.children].forEach((drawn, i) => drawn.classList.toggle('latest', i >= latest));
    const poses = fresh.map((at, i) => ({ transform: `${translate(at)} rotate(${144 * (same + i)}deg)` }));
    this.#ball.style.transform = poses.at(-1)?.transform ?? '';
    const duration = rolls ? stepTime * (fresh.length - 1) : 0;
    for (const earlier of this.#ball.getAnimations()) earlier.cancel();
    if (duration) this.#ball.animate(poses, duration);
    return duration;
  }
}

/** @param {Host} host @returns {Board} */
export const mount = host => new Pitch(host);
