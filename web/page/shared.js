// Steps through a shared match without loading the page again. Its links work without this.
import { byId } from './dom.js';

const board = /** @type {HTMLImageElement} */ (byId('board')), slider = /** @type {HTMLInputElement} */ (byId('turn'));
let loading = false;

/** Loads one turn at a time, so that a swipe over the slider asks for few pictures. */
async function load() {
  const address = new URL(board.src);
  if (loading || address.searchParams.get('turn') === slider.value) return;
  loading = true;
  address.searchParams.set('turn', slider.value);
  board.src = address.href;
  const words = fetch(address.href.replace('.png', '.txt')).then(response => response.ok ? response.text() : '').catch(() => '');
  await board.decode().catch(() => location.replace('?turn=' + slider.value)); // the page then says why
  board.alt = await words;
  loading = false;
  return load();
}

/** @param {Event} event @param {number} by */
function step(event, by) {
  event.preventDefault();
  slider.valueAsNumber += by;
  byId('words').textContent = byId('words').dataset.pattern?.replace('#', slider.value) ?? '';
  const analysis = document.getElementById('analysis');
  if (analysis instanceof HTMLAnchorElement) analysis.hash = analysis.hash.replace(/&at=\d+/, '&at=' + slider.value);
  if (event.type !== 'input') history.replaceState(null, '', '?turn=' + slider.value); // Safari limits how often
  return load();
}

slider.oninput = slider.onchange = (/** @type {Event} */ event) => step(event, 0);
byId('back').onclick = event => step(event, -1);
byId('forward').onclick = event => step(event, 1);
