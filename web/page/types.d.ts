// The page's own types, and what a game's board module is given. Those of the server's messages are generated.
import type { Player, Seat, Shelved } from './server.js';

export type * from './server.js';

/** A request that is shown at once, and kept until the server has answered it. */
export interface Act {
  key: string; run: string; do: 'play' | 'undo' | 'aim' | 'resign'; version: number; move: string; repeated?: boolean;
}

/** Where the page is. With nothing set that is the home page. With an event, the match is the one whose pass opens it. */
export interface Place {
  match?: string; puzzle?: boolean; learn?: boolean; look?: boolean; mistakes?: string; game?: string; invite?: string; event?: string;
  /** The address of the analysis board, which is all of the link's fragment. */
  analysis?: string;
}

/** With instead, the place takes that of the last one in the browser's history. */
export type Go = (place: Place & Partial<Seat>, instead?: boolean) => void;

export type Sound = 'kick' | 'bounce' | 'goal' | 'loss' | 'turn' | 'roll';

export interface View {
  board: unknown; players: Player[];
  /** The viewer's seat if they may move, or -1. */
  mover: number;
  /** 1, or -1 for a board that is upside down. */
  side: number;
  pending: Act[]; hint: string[];
  /** A review's mistake, to point out beside the hint. */
  slip?: string[];
  /** The viewer's secret orders, once they are locked in. */
  locked: string;
  /** The match goes on, and its last goal has been celebrated. */
  playOn: boolean;
  /** Changes are to be animated. */
  lively: boolean;
}

export interface Host {
  svg: SVGSVGElement;
  /** Takes the drawing. If the board is turned, this is, by a quarter clockwise. */
  layer: SVGGElement;
  side: number; turned: boolean;
  /** The far player sits opposite. */
  facing: boolean;
  /** Centres the board's coordinates. */
  frame(width: number, height: number): void;
  /** Takes the game's own buttons. */
  controls: HTMLElement;
  act(what: Act['do'], move?: string): void;
  /** Every drawing says anew, so no words outlive their cause. A remark answers a touch, and a caption gives way to other words. */
  say(remark: string, caption?: string): void;
}

export interface Board {
  /** Returns how many milliseconds its animation takes. */
  draw(view: View): number;
  spell?(move: string): string;
  key?(event: KeyboardEvent): void;
}

/** A module in boards/. */
export interface Game {
  mount(host: Host): Board;
  /** Each side has an end to attack. A pitch also turns when the device lies on its side. */
  ends?: boolean; pitch?: boolean;
  /** A turn has steps that can be taken back. */
  takesSteps?: boolean;
  /** The signs on the board, and what they mean. */
  legend?(): [SVGElement, string][];
}

export interface Point { x: number; y: number }

/** The server's socket, or what stands in for it. */
export interface Socket {
  onopen: (() => void) | null; onclose: (() => void) | null; onmessage: ((event: { data: string }) => void) | null;
  send(text: string): void; close(): void;
}

/** A match that lives on the device. It stays if the server will never take it. The names are a storage format. */
export interface Held extends Shelved { saved: string; at: number; stays?: boolean }

/** What the worker is to do, in this order. The texts and the call are JSON. */
export interface Job { address?: string; texts?: string; weights?: { name: string; file: ArrayBuffer }; call?: string }

export interface TrustedTypes {
  createPolicy(name: string, rules: { createScriptURL(address: string): string }): { createScriptURL(address: string): string };
}
