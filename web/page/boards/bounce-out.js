// Bounce Out: pull an arrow from each ball, lock in, and watch the round.
/** @import { BounceOutFilm as Film, BounceOutSketch as Sketch, Board, Host, Point, View } from '../types.js' */
import { button, refill } from '../dom.js';
import { arrow, disc, distance, label, line, middle, shape } from '../shapes.js';
import { t } from '../site.js';
import { sound } from '../sound.js';
import { follow, spot } from '../touch.js';

/** @typedef {[number, number]} Pair */

const platform = 300, radius = 26, each = 3;
/** How far a finger pulls for each step of power. */
const pull = 17;
const frameTime = 32, arrowsTime = 700;

/** @param {Pair | null | undefined} pair */
const point = pair => pair ? { x: pair[0], y: pair[1] } : null;

/** @param {string} orders */
const parse = orders => orders.split('+').map(order => /** @type {Pair} */ (order.split('/').map(Number)));

/** @param {Point} from @param {number} angle @param {number} length */
const toward = (from, angle, length) =>
  ({ x: from.x + length * Math.sin(angle * Math.PI / 180), y: from.y - length * Math.cos(angle * Math.PI / 180) });

/** The arrow follows the finger, and the dots go on to where the ball would stop.
 * @param {Point | null} at @param {Pair | undefined} order @param {number[]} reach @param {string} ink */
function drawOrder(at, [angle, power] = [0, 0], reach, ink) {
  if (!at || !power) return [];
  const rest = toward(at, angle, reach[power] ?? 0), tip = toward(at, angle, radius + pull * power);
  return [line(at, rest, { class: 'guide' }), disc(rest, radius, { class: 'guide' }), arrow(at, tip, ink)];
}

class Platform {
  #arrows = shape('g');
  #balls = shape('g');
  #spots = shape('g');
  /** @type {View | undefined} */
  #view;
  /** @type {Pair[]} */
  #aim = [];
  #round = -1;
  /** The ball being pulled, or -1. */
  #held = -1;
  #filmEnds = 0;
  #frame = 0;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    host.frame(2 * platform + 60, 2 * platform + 60);
    host.layer.append(disc({ x: 0, y: 12 }, platform + 6, { class: 'square' }), disc(middle, platform + 6, { fill: '#fff' }),
      ...[5, 4, 3, 2, 1].map(i => disc(middle, platform * i / 5, { class: i % 2 ? 'turf' : 'mown' })),
      this.#arrows, this.#balls, this.#spots);
    this.lock = button(t('bounce-out.lock'), () => this.#active() && host.act('play', this.#orders()), 'primary');
    host.controls.append(this.lock);
    follow(host, {
      down: at => { this.#held = this.#own().findIndex(ball => ball && distance(ball, at) === this.#nearest(at)); },
      move: at => this.#pull(at),
      up: () => {
        const pulled = this.#held >= 0;
        this.#held = -1;
        if (pulled) this.#save();
      },
    });
  }

  /** @param {string} move */
  spell = move => move.split('+').map(order => order.endsWith('/0') ? '–' : order.replace('/', '°/')).join('  ');

  #sketch = () => /** @type {Sketch} */ (this.#view?.board);

  #active = () => !!this.#view && this.#view.mover >= 0 && !this.#view.pending.some(act => act.do === 'play');

  #own = () => this.#active() ? this.#sketch().balls.slice(each * (this.#view?.mover ?? 0)).slice(0, each).map(point) : [];

  #orders = () => this.#aim.map(order => order.join('/')).join('+');

  /** @param {Point} at */
  #nearest = at => Math.min(3 * radius, ...this.#own().map(ball => ball ? distance(ball, at) : Infinity));

  /** The server keeps the aim, so that it counts if the time runs out. */
  #save() {
    if (this.#active()) this.host.act('aim', this.#orders());
  }

  /** @param {number} ball @param {number} angle @param {number} power */
  #set(ball, angle, power) {
    const { step, reach } = this.#sketch();
    this.#aim[ball] = [(Math.round(angle / step) * step + 360) % 360, Math.min(Math.max(Math.round(power), 0), reach.length - 1)];
    this.#drawAim();
    this.host.say(this.#describe(ball));
  }

  /** @param {Point} to */
  #pull(to) {
    const from = this.#own()[this.#held];
    if (from) this.#set(this.#held, Math.atan2(to.x - from.x, from.y - to.y) * 180 / Math.PI, (distance(from, to) - radius) / pull);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const ball = event.target instanceof SVGElement ? Number(event.target.dataset.name) : NaN, order = this.#aim[ball];
    const turn = { ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0, push = { ArrowDown: -1, ArrowUp: 1 }[event.key] ?? 0;
    if (!order || !turn && !push) return;
    event.preventDefault();
    this.#set(ball, order[0] + turn * (event.shiftKey ? 45 : this.#sketch().step), order[1] + push);
    this.#save();
  }

  /** @param {number} ball */
  #describe(ball) {
    const [angle, power] = this.#aim[ball] ?? [0, 0];
    const order = power ? `${angle}° · ${t('bounce-out.power', { Power: power })}` : t('bounce-out.stays');
    return `${t('bounce-out.ball', { Number: ball + 1 })}: ${order}`;
  }

  /** @param {View} view */
  draw(view) {
    this.#view = view;
    const { round, aim, last } = this.#sketch(), played = round === this.#round + 1;
    const given = view.pending.at(-1)?.move ?? view.locked;
    if (round !== this.#round) this.#held = -1;
    if (this.#held < 0) this.#aim = given ? parse(given) : aim.map(order => [...order]);
    if (round !== this.#round) this.#filmEnds = 0;
    this.#round = round;
    this.lock.ariaDisabled = String(!this.#active());
    if (played && last && view.lively) this.#roll(last);
    const left = Math.max(this.#filmEnds - performance.now(), 0);
    if (!left) this.#drawRest();
    this.host.say(this.#held < 0 ? '' : this.#describe(this.#held), t('bounce-out.round', { Number: round + 1 }));
    return left;
  }

  #drawRest() {
    cancelAnimationFrame(this.#frame);
    this.#drawBalls(this.#sketch().balls.map(point));
    this.#drawAim();
  }

  #drawAim() {
    const { balls, reach } = this.#sketch(), seat = this.#view?.players.findIndex(player => player.own) ?? -1;
    const ink = this.#view?.players[seat]?.shirt.line ?? '';
    this.#arrows.replaceChildren(...this.#aim.flatMap((order, i) => drawOrder(point(balls[each * seat + i]), order, reach, ink)));
    refill(this.#spots, this.#own().flatMap((at, i) => at
      ? spot(String(i), this.#describe(i), () => this.host.say(this.#describe(i)), disc(at, radius + 7, { class: 'ring own' }))
      : []));
  }

  /** @param {(Point | null)[]} places */
  #drawBalls(places) {
    this.#balls.replaceChildren(...places.flatMap((at, i) => {
      const shirt = this.#view?.players[Math.floor(i / each)]?.shirt;
      if (!at || !shirt) return [];
      return [disc(at, radius - 1, { fill: shirt.body, stroke: shirt.print, 'stroke-width': 3 }),
        label(at, String(i % each + 1), { fill: shirt.print, 'font-size': 30 })];
    }));
  }

  /** Shows everyone's arrows, and then the server's film of the round. @param {Film} film */
  #roll({ orders, frames, hits }) {
    const starts = performance.now() + arrowsTime, first = frames[0] ?? [];
    this.#filmEnds = starts + frameTime * frames.length;
    refill(this.#spots, []);
    this.#arrows.replaceChildren(...orders.flatMap((order, i) =>
      drawOrder(point(first[i]), order, this.#sketch().reach, this.#view?.players[Math.floor(i / each)]?.shirt.line ?? '').slice(2)));
    sound('kick', arrowsTime);
    for (const hit of new Set(hits)) sound('bounce', arrowsTime + frameTime * hit);
    const show = () => {
      const at = Math.max((performance.now() - starts) / frameTime, 0), now = frames[Math.floor(at)], then = frames[Math.floor(at) + 1];
      if (!now || !then) return this.#drawRest();
      if (at > 0) this.#arrows.replaceChildren();
      this.#drawBalls(now.map(point).map((from, i) => {
        const to = point(then[i]) ?? from;
        return from && to && { x: from.x + (to.x - from.x) * (at % 1), y: from.y + (to.y - from.y) * (at % 1) };
      }));
      this.#frame = requestAnimationFrame(show);
    };
    cancelAnimationFrame(this.#frame);
    show();
  }
}

/** @param {Host} host @returns {Board} */
export const mount = host => new Platform(host);
