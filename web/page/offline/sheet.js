// Says what is ready for play with no network and how large it is, and offers to fetch the rest and to install the page.
/** @import { WeightsFile } from '../types.js' */
import { button, html, row } from '../dom.js';
import { installed, installing, isKept, registration } from '../install.js';
import { labelled, once, showSheet } from '../sheet.js';
import { site, t } from '../site.js';
import { fetchWeights, holds, readContents } from './files.js';

/** @param {number} bytes */
const megabytes = bytes => (bytes / 1e6).toLocaleString(site.setup.language,
  { style: 'unit', unit: 'megabyte', minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** @param {string} title @param {WeightsFile[]} files @param {boolean} kept the page itself is */
async function weightsRow(title, files, kept) {
  const size = megabytes(files.reduce((sum, file) => sum + file.size, 0));
  if ((await Promise.all(files.map(holds))).every(Boolean)) return row(title, `${t(kept ? 'offline.ready' : 'offline.coming')} · ${size}`);
  const get = button(t('offline.get'), () => once(async () => {
    await Promise.all(files.map(fetchWeights)).catch(() => Promise.reject(new Error(t('offline.not-fetched'))));
    await showOffline();
  }));
  get.ariaLabel = `${t('offline.get')}: ${title}`;
  return row(title, `${t('offline.missing')} · ${size}`, get);
}

function installation() {
  const { offer } = installing;
  if (installed.matches) return [];
  if (!offer?.prompt) return [html('p', {}, t('offline.how-to-install'))];
  return [labelled('download', t('offline.install'), () => once(async () => {
    installing.offer = undefined;
    await offer.prompt?.();
    await showOffline();
  }), 'item primary')];
}

export async function showOffline() {
  const { weights, size } = await readContents(), kept = await isKept();
  const games = site.setup.games.flatMap(({ kind }) => {
    const Game = t(kind + '.name'), files = weights.filter(file => file.game === kind);
    const usual = files.filter(file => file.usual), others = files.filter(file => !file.usual);
    return [
      ...usual.length ? [weightsRow(t('offline.ai', { Game }), usual, kept)] : [],
      ...others.length ? [weightsRow(t('offline.variants', { Game }), others, kept)] : [],
    ];
  });
  const core = row(t('offline.core'), `${t(kept ? 'offline.ready' : 'offline.coming')} · ${megabytes(size)}`);
  const list = html('ul', {}, core, ...await Promise.all(games));
  showSheet(t('offline.title'), html('p', {}, t('offline.about')), list, ...installation());
  if (!kept) void registration.then(async () => list.isConnected && await isKept() && showOffline());
}
