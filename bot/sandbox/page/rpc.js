// Answers an Activity's messages as Discord's client does. It takes only what the SDK's types allow.
/** @import { State } from './types.js' */

const handshake = 0, frame = 1, close = 2;
const invalidPayload = 4000, invalidCommand = 4002, invalidEvent = 4004, invalidChannel = 4005;
const invalidPermissions = 4006, invalidClient = 4007, invalidToken = 4009, oauthError = 5000;
const participants = 'ACTIVITY_INSTANCE_PARTICIPANTS_UPDATE';

/** @typedef {Record<string, unknown>} Fields */
/** @typedef {{send(message: [number, object]): void, show(text: string): void, authorize(): Promise<{code: string} | null>}} Client */

class Refusal extends Error {
  /** @param {number} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @param {unknown} holds @param {number} code @param {string} message */
function need(holds, code, message) {
  if (!holds) throw new Refusal(code, message);
}

/** @param {unknown} value @returns {Fields} */
const fieldsOf = value => typeof value === 'object' && value ? { ...value } : {};

/** @param {Fields} args @param {string} known */
const only = (args, known) => need(Object.keys(args).every(name => known.split(' ').includes(name)), invalidPayload, 'Unknown argument');

/** @param {State} state @param {string} id */
const userOf = (state, id) =>
  ({ id, username: state.users.find(u => u.id === id)?.global_name ?? '', discriminator: '0', public_flags: 0, flags: 0, bot: false });

/** One frame's connection. Like Discord's, it outlives a reload of the frame, which then gets no READY. */
export class Session {
  #ready = false;
  #authenticated = false;
  #subscribed = false;
  #told = '';

  /** @param {State} state @param {string} frameID @param {Client} client */
  constructor(state, frameID, client) {
    this.state = state;
    this.frameID = frameID;
    this.client = client;
  }

  /** @param {unknown} message */
  async receive(message) {
    if (!Array.isArray(message)) return;
    const said = fieldsOf(message[1]), { cmd, nonce = null } = said;
    if (message[0] === handshake && !this.#ready) return this.#greet(said);
    if (message[0] !== frame || !this.#ready) return;
    try {
      need(typeof nonce === 'string', invalidPayload, 'Payload requires a nonce');
      this.client.send([frame, { cmd, nonce, evt: null, data: await this.#perform(cmd, fieldsOf(said.args), said.evt) }]);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.client.send([frame, { cmd, nonce, evt: 'ERROR', data: { code: error.code, message: error.message } }]);
    }
  }

  /** @param {Fields} said */
  #greet({ v, encoding = 'json', client_id, frame_id }) {
    if (frame_id !== this.frameID) return;
    if (client_id !== this.state.application) return this.client.send([close, { code: 4000, message: 'Invalid Client ID' }]);
    if (v !== 1) return this.client.send([close, { code: 4004, message: 'Invalid Version' }]);
    if (encoding !== 'json') return this.client.send([close, { code: 4005, message: 'Invalid Encoding' }]);
    this.#ready = true;
    this.#dispatch('READY', { v: 1, config: { cdn_host: '', api_endpoint: '', environment: 'production' } });
  }

  /** @param {string} evt @param {object} data */
  #dispatch(evt, data) {
    this.client.send([frame, { cmd: 'DISPATCH', evt, nonce: null, data }]);
  }

  /** Tells a subscriber who is in the instance, if that has changed. @param {State} latest */
  follow(latest) {
    const present = latest.participants[this.state.channel] ?? [];
    const news = this.#subscribed && this.#told !== present.join();
    if (news) this.#dispatch(participants, { participants: present.map(id => userOf(latest, id)) });
    this.#told = present.join();
  }

  /** @param {unknown} cmd @param {Fields} args @param {unknown} evt @returns {Promise<object | null>} */
  async #perform(cmd, args, evt) {
    if (cmd === 'AUTHORIZE') return this.#authorize(args);
    if (cmd === 'AUTHENTICATE') return this.#authenticate(args);
    need(this.#authenticated, invalidPermissions, 'Not authenticated or invalid scope');
    switch (cmd) {
      case 'SUBSCRIBE':
      case 'UNSUBSCRIBE':
        need(evt === participants, invalidEvent, 'Invalid event');
        this.#subscribed = cmd === 'SUBSCRIBE';
        return { evt };
      case 'OPEN_INVITE_DIALOG':
        need(this.state.channels.find(c => c.id === this.state.channel)?.guild_id, invalidChannel, 'Invalid channel');
        this.client.show('Discord shows its invite dialog.');
        return null;
      case 'SHARE_LINK':
        only(args, 'message custom_id link_id');
        need(typeof args.message === 'string' && args.message.length <= 1000, invalidPayload, 'Invalid message');
        this.client.show(`Discord offers to send: ${String(args.message)}`);
        return { success: true, didCopyLink: false, didSendMessage: true };
      case 'OPEN_EXTERNAL_LINK':
        only(args, 'url');
        need(typeof args.url === 'string' && /^https?:\/\//.test(args.url), invalidPayload, 'Invalid URL');
        this.client.show(`Discord offers to open ${String(args.url)}`);
        return { opened: true };
    }
    throw new Refusal(invalidCommand, 'Invalid command');
  }

  /** @param {Fields} args */
  async #authorize(args) {
    const { client_id, scope, response_type = 'code', prompt = 'none' } = args;
    need(!this.#authenticated, invalidCommand, 'Already authenticated');
    only(args, 'client_id scope response_type code_challenge state prompt code_challenge_method');
    need(client_id === this.state.application, invalidClient, 'Invalid client ID');
    need(Array.isArray(scope) && scope.includes('identify'), invalidPayload, 'Invalid scope');
    need(response_type === 'code' && prompt === 'none', invalidPayload, 'Invalid grant');
    const granted = await this.client.authorize();
    need(granted, oauthError, 'OAuth2 Error: invalid_request');
    return granted;
  }

  /** @param {Fields} args */
  async #authenticate(args) {
    need(!this.#authenticated, invalidCommand, 'Already authenticated');
    only(args, 'access_token');
    const response = await fetch('/api/v10/users/@me', { headers: { Authorization: `Bearer ${String(args.access_token)}` } });
    need(response.ok, invalidToken, 'Invalid access token');
    this.#authenticated = true;
    const application = { id: this.state.application, name: 'Kickabout', description: '' };
    return { ...args, user: userOf(this.state, this.state.user), application, scopes: ['identify'], expires: '2100-01-01T00:00:00Z' };
  }
}
