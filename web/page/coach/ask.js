// Asks for a position's analysis: the server or, if that is out of reach, this device.
/** @import { Analysis, Question } from '../types.js' */
import { isKept } from '../install.js';
import { Failure, post, shortWait, site, t } from '../site.js';

/** @param {Question} question */
async function askDevice(question) {
  const { exclusively } = await import('../offline/engine.js');
  const result = await exclusively(call => call({ request: { do: 'analyse' }, question })).catch(() => undefined);
  if (!result?.analysis) throw new Failure(result?.message.problem ?? { code: 'failed', text: t('offline.failed') });
  return result.analysis;
}

/** Throws a Failure. @param {Question} question @returns {Promise<Analysis>} */
export async function analyse(question) {
  const kept = await isKept();
  if (kept && site.unreachable) return askDevice(question);
  // A deeper search may wait in the server's queue, which is no sign of a lost line.
  return post('analyse', question, kept && question.depth === 1 ? shortWait : 0).catch((/** @type {unknown} */ error) => {
    if (kept && site.unreachable) return askDevice(question);
    throw error;
  });
}
