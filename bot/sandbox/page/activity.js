// Hosts the app's Activity in a frame, and answers it as Discord's client does.
/** @import { State } from './types.js' */
import { byId, element } from './dom.js';
import { authorize } from './server.js';

const handshake = 0, frame = 1;

/** @typedef {{client_id?: string, frame_id?: string, cmd?: string, nonce?: string,
 *   args?: {scope?: string[], access_token?: string}}} Said */

/** @param {State} state @param {Said} said */
async function perform(state, { cmd, args }) {
  if (cmd === 'AUTHORIZE' && args?.scope?.includes('identify')) return authorize();
  if (cmd !== 'AUTHENTICATE') return null;
  const token = args?.access_token ?? '';
  const response = await fetch('/api/v10/users/@me', { headers: { Authorization: 'Bearer ' + token } });
  const user = { id: state.user, username: 'user', discriminator: '0', public_flags: 0 };
  const application = { id: state.application, name: 'Kickabout', description: '' };
  return response.ok ? { access_token: token, user, application, scopes: ['identify'], expires: '2100-01-01T00:00:00Z' } : null;
}

/** @param {State} state */
export function openActivity(state) {
  const query = new URLSearchParams({
    instance_id: 'i-' + state.channel, channel_id: state.channel, frame_id: crypto.randomUUID(), platform: 'desktop',
  });
  const view = element('iframe', { src: '/activity/?' + query.toString(), title: 'Activity' });
  view.sandbox.add('allow-scripts', 'allow-same-origin', 'allow-forms', 'allow-pointer-lock');
  const reply = (/** @type {object} */ data) => view.contentWindow?.postMessage([frame, data], location.origin);
  window.onmessage = async (/** @type {MessageEvent<[number, Said]>} */ { source, data: [op, said] }) => {
    if (source !== view.contentWindow) return;
    if (op === handshake && said.client_id === state.application && said.frame_id === query.get('frame_id')) {
      const config = { cdn_host: '', api_endpoint: '', environment: 'production' };
      reply({ cmd: 'DISPATCH', evt: 'READY', nonce: null, data: { v: 1, config } });
    } else if (op === frame) {
      const data = await perform(state, said);
      reply({ cmd: said.cmd, nonce: said.nonce, evt: data ? null : 'ERROR', data: data ?? { code: 4000, message: 'refused' } });
    }
  };
  const leave = element('button', { onclick: () => byId('activity').replaceChildren() }, 'Leave the Activity');
  byId('activity').replaceChildren(view, leave);
}
