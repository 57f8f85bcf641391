// The sounds, made on the spot.
/** @import { Sound } from './types.js' */
import { recall, remember } from './memory.js';

/** Each note is a wave, its pitch at the start and at the end, its delay and its length in seconds.
 * @type {Record<Sound, [OscillatorType, number, number, number, number][]>} */
const scores = {
  kick: [['sine', 190, 55, 0, 0.14], ['triangle', 700, 200, 0, 0.03]],
  bounce: [['triangle', 520, 330, 0, 0.07]],
  roll: [0, 0.07, 0.16, 0.27].map(delay => ['square', 260, 140, delay, 0.02]),
  turn: [['sine', 660, 660, 0, 0.12], ['sine', 880, 880, 0.11, 0.22]],
  loss: [['sine', 330, 330, 0, 0.2], ['sine', 262, 262, 0.2, 0.4]],
  goal: [523, 659, 784, 1047].map((pitch, i) => ['triangle', pitch, pitch, 0.11 * i, i === 3 ? 0.6 : 0.16]),
};

/** @type {AudioContext | undefined} */
let audio;

export const muted = () => recall('muted') === 'yes';

export const toggleSound = () => remember('muted', muted() ? 'no' : 'yes');

// Browsers allow sound only once the user has done something.
for (const gesture of ['pointerup', 'keydown']) {
  addEventListener(gesture, () => void (audio ??= new AudioContext()).resume());
}

/** @param {Sound} name @param {number} delay in milliseconds */
export function sound(name, delay = 0) {
  if (audio?.state !== 'running' || muted()) return;
  for (const [type, from, to, after, length] of scores[name]) {
    const start = audio.currentTime + delay / 1000 + after;
    const note = new OscillatorNode(audio, { type });
    const volume = new GainNode(audio);
    note.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + length);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + length);
  }
}
