// Begins a match on this device.
/** @import { Act, Call, Form } from '../types.js' */
import { recallList } from '../memory.js';
import { copyOf, held, hold, keepCopy } from '../shelf.js';
import { t } from '../site.js';
import { exclusively } from './engine.js';

/** Throws an error whose message can be shown. @param {Call} what */
async function begin(what) {
  const { seat, problem } = await exclusively(async call => {
    const { message, shelved, saved } = await call(what);
    if (shelved) hold(shelved, saved);
    return message;
  }).catch(() => ({ seat: undefined, problem: undefined }));
  if (!seat) throw new Error(problem?.text ?? t('offline.failed'));
  return seat;
}

/** @param {Form} wish */
export const create = wish => begin({ request: { do: 'create' }, wish });

/** Copies a match of the server's, with the moves that wait to be sent. Asked again, it leads to the same copy. @param {string} id */
export async function carryOn(id) {
  const copy = copyOf(id);
  if (!copy) throw new Error(t('offline.failed'));
  if (held(copy.made)) return { match: copy.made };
  const pending = /** @type {Act[]} */ (recallList('outbox:' + id)).filter(act => act.do !== 'resign');
  const { match } = await begin({ request: { do: 'copy' }, copy: copy.portable, pending });
  keepCopy({ ...copy, made: match });
  return { match, remark: t('offline.copied') };
}
