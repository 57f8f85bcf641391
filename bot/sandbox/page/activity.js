// Hosts the app's Activity in a frame, which can be put aside while it runs.
/** @import { State } from './types.js' */
import { byId, element } from './dom.js';
import { Session } from './rpc.js';
import { authorize } from './server.js';

/** @type {{seat: string, session: Session} | undefined} */
let running;

function leave() {
  if (running) navigator.sendBeacon('/leave?' + running.seat);
  running = undefined;
  byId('activity').replaceChildren();
}

/** @param {State} state */
export const followActivity = state => running?.session.follow(state);

/** An Activity that is open already comes to the front, and is told nothing. @param {State} state */
export function openActivity(state) {
  const seat = new URLSearchParams({ user: state.user, channel: state.channel }).toString();
  byId('activity').hidden = false;
  if (running?.seat === seat) return;
  leave();
  const frameID = crypto.randomUUID(), server = state.channels.find(c => c.id === state.channel)?.guild_id;
  const query = new URLSearchParams({
    instance_id: 'i-' + state.channel, channel_id: state.channel, ...server && { guild_id: server }, frame_id: frameID, platform: 'desktop',
  });
  const view = element('iframe', { src: '/activity/?' + query.toString(), title: 'Activity' });
  view.sandbox.add('allow-scripts', 'allow-same-origin', 'allow-forms', 'allow-pointer-lock');
  const news = element('div', { role: 'status' });
  const session = new Session(state, frameID, {
    send: message => view.contentWindow?.postMessage(message, location.origin),
    show: text => { news.textContent = text; },
    authorize: () => authorize(seat),
  });
  running = { seat, session };
  window.onmessage = ({ source, data }) => source === view.contentWindow && session.receive(data);
  const putAside = () => { byId('activity').hidden = true; };
  byId('activity').replaceChildren(view, news, element('nav', {},
    element('button', { onclick: putAside }, 'Back to the chat'), element('button', { onclick: leave }, 'Leave the Activity')));
}

addEventListener('pagehide', leave);
