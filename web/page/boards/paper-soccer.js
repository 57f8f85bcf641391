// Paper soccer: tap a ring, or drag the ball along the grid.
/** @import { PaperSoccerSketch as Sketch, Board, Host, Point, View } from '../types.js' */
import { refill } from '../dom.js';
import { arrow, box, disc, distance, line, middle, shape, translate } from '../shapes.js';
import { t } from '../site.js';
import { sound } from '../sound.js';
import { follow, spot } from '../touch.js';

const cell = 60, tapReach = 0.72 * cell, dragReach = 0.4 * cell, stepTime = 130;
const across = [0, 1, 1, 1, 0, -1, -1, -1], down = [-1, -1, 0, 1, 1, 1, 0, -1];
const keys = ['W8', 'E9', 'D6', 'C3', 'X2', 'Z1', 'A4', 'Q7'].map(([letter = '', digit = '']) => ['Key' + letter, 'Numpad' + digit]);
const ballPicture = new URL('../icon.svg', import.meta.url).href;

export const ends = true, pitch = true, takesSteps = true;

/** @param {Point} from @param {string} step @param {number} side */
const next = (from, step, side) =>
  ({ x: from.x + side * cell * (across[Number(step)] ?? 0), y: from.y + side * cell * (down[Number(step)] ?? 0) });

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

/** @returns {[SVGElement, string][]} */
export const legend = () => ['stop', 'bounce', 'score', 'concede'].map(way => [mark(middle, way, '#ffd23f'), t('page.means-' + way)]);

class Pitch {
  #ground = shape('g');
  #lines = shape('g', { class: 'lines' });
  #marks = shape('g');
  #ball = shape('g', { class: 'ball' }, shape('image', { href: ballPicture, x: -19, y: -19, width: 38, height: 38 }));
  /** @type {View | undefined} */
  #view;
  /** The steps on the screen, who drew each, the turn among them, and the ways on from there. */
  #drawn = '';
  #sides = '';
  #turn = '';
  /** @type {{step: string, way: string, at: Point}[]} */
  #ways = [];
  /** A step that is shown, and waits for the finger to lift. */
  #held = '';
  #points = [middle];
  /** Where the finger is, if it came down on the ball. @type {Point | undefined} */
  #finger;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    host.layer.append(this.#ground, this.#lines, this.#marks, this.#ball);
    follow(host, {
      down: at => this.#press(at),
      move: (at, tapping) => {
        if (this.#finger) this.#drag(this.#finger, at);
        else if (!tapping) this.#hold('');
      },
      up: at => this.#lift(!!at),
    });
  }

  /** A step's direction on the screen, in eighths clockwise from up. @param {string} step */
  #asSeen = step => (Number(step) + (this.host.side < 0 ? 4 : 0) + (this.host.turned ? 2 : 0)) % 8;

  /** @param {string} move */
  spell = move => '↑↗→↘↓↙←↖'.charAt(this.#asSeen(move)) + '\ufe0e';

  /** @param {KeyboardEvent} event */
  key({ code, target, ctrlKey, metaKey }) {
    if (ctrlKey || metaKey || target instanceof HTMLSelectElement) return;
    const way = this.#ways.find(({ step }) => keys[this.#asSeen(step)]?.includes(code));
    if (way) this.host.act('play', way.step);
    if (code === 'Backspace' && this.#turn && this.#ways.length) this.host.act('undo');
  }

  /** @param {Point} at */
  #nearest = at => this.#ways.toSorted((a, b) => distance(a.at, at) - distance(b.at, at))[0];

  /** @param {Point} at */
  #press(at) {
    const nearest = this.#nearest(at), toBall = distance(this.#points.at(-1) ?? middle, at);
    this.#finger = nearest && toBall < distance(nearest.at, at) && toBall < tapReach ? at : undefined;
    if (nearest && !this.#finger && distance(nearest.at, at) < tapReach) this.#hold(nearest.step);
  }

  /** A quick finger skips points, so its way is filled in. @param {Point} from @param {Point} to */
  #drag(from, to) {
    const samples = Math.ceil(distance(from, to) / (cell / 6));
    for (let i = 1; i <= samples; i++) {
      this.#pass({ x: from.x + (to.x - from.x) * i / samples, y: from.y + (to.y - from.y) * i / samples });
    }
    this.#finger = to;
  }

  /** @param {Point} at */
  #pass(at) {
    const [tip = middle, before] = this.#points.slice(-2).reverse();
    const nearest = this.#nearest(at);
    const near = (/** @type {Point} */ point) => distance(point, at) < dragReach;
    if (!nearest) return;
    if (distance(tip, at) < distance(nearest.at, at) && near(tip)) this.#hold('');
    else if (this.#turn && before && near(before)) this.#send('undo', '');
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
    const sketch = /** @type {Sketch} */ (view.board), { side, mover } = view;
    if (!this.#view) {
      this.host.frame((sketch.width + 0.8) * cell, (sketch.length + 2.5) * cell);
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
    const goesOn = mover >= 0 && known && midTurn && (kickOff || !sketch.over);
    this.#ways = Array.from(goesOn ? '01234567' : '')
      .map(step => ({ step, way: sketch.ways[this.#turn + step] ?? '', at: next(tip, step, side) }))
      .filter(({ way }) => way);
    if (!this.#ways.some(way => way.step === this.#held)) this.#held = '';
    this.#drawMarks(view, tip);
    this.host.say('', this.#caption());
    const shown = steps + this.#held;
    return this.#drawLines(view, shown, sketch.sides.slice(0, settled).padEnd(shown.length, String(mover)));
  }

  /** Says that the ball has bounced, and what the most telling sign on the board means. */
  #caption() {
    const sign = ['score', 'concede', 'bounce', 'stop'].find(kind => this.#ways.some(({ way }) => way === kind));
    return sign ? (this.#turn ? t('paper-soccer.bounce') + ' ' : '') + t('page.means-' + sign) : '';
  }

  /** @param {View} view @param {Point} tip */
  #drawMarks({ players, mover, side, hint, slip = [] }, tip) {
    const names = t('page.directions').split(', '), ink = players[mover]?.shirt.line ?? '';
    const advice = trail(tip, hint, side), mistake = trail(tip, slip, side);
    refill(this.#marks, [
      ...mistake.slice(1).map((to, i) => arrow(mistake[i] ?? to, to, '#ff6b61', 'slip')),
      ...advice.slice(1).map((to, i) => arrow(advice[i] ?? to, to, '#6df09a')),
      ...this.#ways.map(({ step, way, at }) => spot(step, `${names[this.#asSeen(step)] ?? ''}, ${t('page.' + way)}`,
        () => this.#send('play', step), box(at, cell, cell, { class: 'reach', rx: 14 }), mark(at, way, ink))),
    ]);
  }

  /** Adds and removes only what has changed, and rolls the ball along what is new.
   * @param {View} view @param {string} steps @param {string} sides */
  #drawLines({ players, side, lively, mover }, steps, sides) {
    if (steps === this.#drawn && sides === this.#sides) return 0;
    let same = 0;
    while (same < steps.length && steps[same] === this.#drawn[same] && sides[same] === this.#sides[same]) same++;
    [this.#drawn, this.#sides] = [steps, sides];
    const points = trail(middle, steps, side), fresh = points.slice(same), rolls = lively && fresh.length < 60;
    for (const old of [...this.#lines.children].slice(same)) old.remove();
    fresh.slice(1).forEach((to, i) => {
      const seat = Number(sides[same + i]), delay = rolls ? i * stepTime : 0;
      const drawn = this.#lines.appendChild(line(fresh[i] ?? to, to, { stroke: players[seat]?.shirt.line ?? '', pathLength: 1 }));
      if (rolls && seat !== mover) drawn.animate({ strokeDashoffset: [1, 0] }, { duration: stepTime, delay, fill: 'backwards' });
      if (rolls || i === 0 && fresh.length < 3) sound(sides[same + i] === sides[same + i - 1] ? 'bounce' : 'kick', delay);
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
