// Starts the page, and moves between its places.
/** @import { Place, Seat } from './types.js' */
import { inDiscord, signIn } from './activity.js';
import { button, byId, html, toast } from './dom.js';
import { showEvent } from './event.js';
import { showHome } from './home.js';
import { showMatch } from './match.js';
import { remember } from './memory.js';
import { messageOf, post, site, t } from './site.js';
import { muted, toggleSound } from './sound.js';
import { gather } from './together.js';

/** @type {Place} */
let here = {};
let visit = new AbortController();

/** @param {Place} place */
function show(place) {
  here = place;
  visit.abort();
  visit = new AbortController();
  byId('offline').textContent = '';
  if (place.event) showEvent(place, go, visit.signal);
  else if (place.match ?? place.puzzle) showMatch(place, go, visit.signal);
  else showHome(place, go, visit.signal);
}

/** The address never holds a pass, so it is safe to share. Inside Discord it stays as it is.
 * @param {Place & Partial<Seat>} place */
function go({ pass, remark, ...place }) {
  if (remark) toast(remark);
  if (pass && place.match) remember('pass:' + place.match, pass);
  const elsewhere = place.puzzle ? (place.learn ? '?learn=' : '?puzzle=') + (place.game ?? '') : './';
  const query = place.match ? '?match=' + place.match + (place.event ? '&event=' + place.event : '') : elsewhere;
  if (!inDiscord) history.pushState(null, '', query);
  show(place);
}

/** Takes a pass out of the address. @returns {Place} */
function readAddress() {
  const query = new URLSearchParams(location.search), secrets = new URLSearchParams(location.hash.slice(1));
  const match = query.get('match') ?? undefined, pass = secrets.get('pass');
  if (pass && match) {
    remember('pass:' + match, pass);
    history.replaceState(null, '', '?match=' + encodeURIComponent(match));
  }
  if (query.has('learn')) return { puzzle: true, learn: true, game: query.get('learn') ?? '' };
  const [game, event, invite] = [query.get('puzzle'), query.get('event'), secrets.get('join')].map(value => value ?? undefined);
  return { match, puzzle: query.has('puzzle'), game, invite, event };
}

function drawHeader() {
  const { language, languages } = site.setup;
  document.documentElement.lang = language;
  byId('home').ariaLabel = t('page.home');
  byId('language').ariaLabel = t('page.language');
  byId('language').replaceChildren(...Object.entries(languages)
    .map(([value, name]) => html('option', { value, selected: value === language }, name)));
  Object.assign(byId('sound'), { ariaLabel: t('page.sound'), ariaPressed: String(!muted()), textContent: muted() ? '🔇' : '🔊' });
}

/** @param {() => Promise<Place>} findPlace */
async function start(findPlace) {
  try {
    site.setup = await post('setup');
    drawHeader();
    show(await findPlace());
  } catch (error) {
    byId('main').replaceChildren(html('p', { className: 'dead-end' }, messageOf(error), button('↻', () => location.reload())));
  }
}

byId('home').onclick = () => go({});
byId('sound').onclick = () => {
  toggleSound();
  drawHeader();
};
byId('language').onchange = ({ target }) => {
  if (target instanceof HTMLSelectElement) remember('language', target.value);
  return start(() => Promise.resolve(here));
};
addEventListener('popstate', () => show(readAddress()));
const opening = readAddress();
void start(async () => inDiscord ? { match: await signIn() || undefined } : opening)
  .then(() => site.signedIn && gather(go, () => here.match));
