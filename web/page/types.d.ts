// The page's own types, and what a game's board module is given. Those of the server's messages are generated.
import type { Player, Seat } from './server.js';

export type * from './server.js';

/** A request that is shown at once, and kept until the server has answered it. */
export interface Act { key: string; run: string; do: 'play' | 'undo' | 'aim'; version: number; move: string; repeated?: boolean }

/** Where the page is. With nothing set that is the home page. With an event, the match is the one whose pass opens it. */
export interface Place { match?: string; puzzle?: boolean; learn?: boolean; game?: string; invite?: string; event?: string }

/** With instead, the place takes that of the last one in the browser's history. */
export type Go = (place: Place & Partial<Seat>, instead?: boolean) => void;

export type Sound = 'kick' | 'bounce' | 'goal' | 'turn' | 'roll';

export interface View {
  board: unknown; players: Player[];
  /** The viewer's seat if they may move, or -1. */
  mover: number;
  /** 1, or -1 for a board that is upside down. */
  side: number;
  pending: Act[]; hint: string[];
  /** The match goes on, and its last goal has been celebrated. */
  playOn: boolean;
  /** Changes are to be animated. */
  lively: boolean;
}

export interface Host {
  svg: SVGSVGElement;
  /** Takes the game's own buttons. */
  controls: HTMLElement;
  act(what: Act['do'], move?: string): void;
  say(text: string): void;
}

export interface Board {
  /** Returns how many milliseconds its animation takes. */
  draw(view: View): number;
  spell?(move: string, side: number): string;
  key?(event: KeyboardEvent): void;
}

export interface Point { x: number; y: number }
