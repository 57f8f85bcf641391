// Starts the page, and moves between its places.
/** @import { Place, Seat } from './types.js' */
import { inDiscord, signIn } from './activity.js';
import { button, byId, html, toast } from './dom.js';
import { showEvent } from './event.js';
import { showHome } from './home.js';
import { icon } from './icons.js';
import { isKept } from './install.js';
import { showMatch } from './match.js';
import { remember } from './memory.js';
import { showMenu } from './menu.js';
import { stopWatching } from './seek.js';
import { closeSheets, complain, once } from './sheet.js';
import { withPush } from './sight.js';
import { locale, messageOf, post, shortWait, site, t } from './site.js';
import { gather } from './together.js';
import { offerSignIn, takeOver } from './you.js';

/** @type {Place} */
let here = {};
let visit = new AbortController();

/** @param {Place} place */
function show(place) {
  here = place;
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  byId('offline').textContent = '';
  closeSheets();
  stopWatching(place.match);
  scrollTo(0, 0);
  if (place.analysis) void import('./coach/analysis.js').then(board => board.showAnalysis(place, go, signal), complain);
  else if (place.event) showEvent(place, go, signal);
  else if (place.match ?? place.puzzle) void showMatch(place, go, signal);
  else showHome(place, go, signal);
}

/** The address never holds a pass, so it is safe to share. Inside Discord it stays as it is.
 * @param {Place & Partial<Seat>} place */
function go({ pass, remark, ...place }, instead = false) {
  if (remark) toast(remark);
  if (pass && place.match) remember('pass:' + place.match, pass);
  if (!inDiscord) history[instead ? 'replaceState' : 'pushState'](null, '', addressOf(place));
  show(place);
}

/** @param {Place} place */
function addressOf({ match, event, puzzle, learn, look, mistakes, game = '', analysis }) {
  if (match) return '?match=' + match + (event ? '&event=' + event : '');
  if (mistakes) return `?puzzle=${game}&mistakes=${mistakes}`;
  if (puzzle) return (learn ? '?learn=' : '?puzzle=') + game + (look ? '&look' : '');
  return analysis ? './#' + analysis : './';
}

/** Takes a pass out of the address. @returns {Place} */
function readAddress() {
  const query = new URLSearchParams(location.search), secrets = new URLSearchParams(location.hash.slice(1));
  const match = query.get('match') ?? undefined, pass = secrets.get('pass');
  if (pass && match) {
    remember('pass:' + match, pass);
    history.replaceState(null, '', '?match=' + encodeURIComponent(match));
  }
  if (secrets.has('analysis')) return { analysis: location.hash.slice(1) };
  if (query.has('learn')) return { puzzle: true, learn: true, game: query.get('learn') ?? '' };
  const [game, event, mistakes] = ['puzzle', 'event', 'mistakes'].map(name => query.get(name) ?? undefined);
  return { match, puzzle: query.has('puzzle'), look: query.has('look'), game, invite: secrets.get('join') ?? undefined, event, mistakes };
}

/** Takes a sign-in's code out of the address, and offers it. */
function readSignIn() {
  const code = new URLSearchParams(location.hash.slice(1)).get('sign-in');
  if (!code || inDiscord) return;
  const then = here.puzzle ? here : {};
  history.replaceState(null, '', addressOf(then));
  void once(() => offerSignIn(code, go, then));
}

function drawHeader() {
  document.documentElement.lang = site.setup.language;
  byId('home').title = t('page.home');
  byId('menu').ariaLabel = t('home.menu');
  byId('menu').replaceChildren(icon('menu'));
}

/** With no server it is the one that the browser has kept. */
async function readSetup() {
  const kept = await isKept();
  return post('setup', {}, kept ? shortWait : 0).catch(async (/** @type {unknown} */ error) => {
    if (!kept) throw error;
    const { setup, phrasebook } = await (await import('./offline/files.js')).readStock(locale());
    return { ...setup, texts: phrasebook.texts };
  });
}

/** @param {() => Promise<Place>} findPlace */
async function start(findPlace) {
  try {
    site.setup = await readSetup();
    drawHeader();
    await takeOver().catch(() => null); // the passes still work, and the next visit tries again
    show(await findPlace());
    readSignIn();
    withPush(push => push.keepUp());
  } catch (error) {
    byId('main').replaceChildren(html('p', { className: 'dead-end' }, messageOf(error), button('↻', () => start(findPlace))));
  }
}

byId('home').onclick = () => {
  toast(''); // it was about the place that is left
  go({});
};
byId('menu').onclick = () => showMenu(go, () => start(() => Promise.resolve(here)));
addEventListener('popstate', () => {
  show(readAddress());
  readSignIn();
});
const opening = readAddress();
void start(async () => {
  if (!inDiscord) return opening;
  const match = await signIn() || undefined;
  gather(go, () => here.match);
  return { match };
});
