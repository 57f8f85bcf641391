// What the server sends, as web writes it, and what a game's board module is given.

export interface Offer {
  kind: string; levels: string[]; options: Record<string, string[]>; seats: number; shares: boolean; puzzles: boolean;
}

export interface Setup {
  language: string; languages: Record<string, string>; texts: Record<string, string>;
  games: Offer[]; publicURL: string; application: string; clocks: string[];
}

export interface Listed { id: string; game: string; status: string; names: string[]; awaits: boolean }

export interface Seat { match: string; pass: string; remark?: string }

export interface ListedEvent { id: string; title: string; terms: string }

export interface Lobby { own: Listed[]; public: Listed[]; events: ListedEvent[] | null; programs: string[] }

export interface Entrant { name: string; figures: string[]; own: boolean; absent: boolean; key: string; question: string }

export interface Tie { number: number; text: string; own: boolean; match: string; rulings: [string, string][]; costs: string }

export interface Tournament extends ListedEvent {
  news: string; starts: number; columns: string[]; rows: Entrant[]; round: number; rounds: string[]; ties: Tie[];
  notes: string[]; can: string[]; questions: Record<string, string | undefined>;
}

export interface Rung { name: string; rating: string }

export interface Routes {
  setup: Setup; lobby: Lobby; create: Seat; join: Seat; 'sign-in': Seat & { accessToken: string };
  erase: object; event: Tournament; ladders: { title: string; established: Rung[]; provisional: Rung[] }[];
}

export interface Problem { code: string; text: string }

export interface Shirt { body: string; line: string; print: string; stripes: string; hoops: string[] }

export interface Player { name: string; role: string; own: boolean; awaited: boolean; shirt: Shirt; bank: number; rating: string }

export interface Entry { seat: number; turn: number; move: string }

export interface Position { figures: number[]; cheer?: { seat: number; words: string }; board: unknown; turn: number; alt: string }

export interface State extends Position {
  game: string; status: string; version: number; players: Player[]; mover: number; bottom: number; played: string;
  left: number; can: string[]; note: string; winner: number; code: string; from: number; moves: Entry[]; stops: number;
  aside: string; event: string; level: string; hint?: string[];
}

export interface Mistake { turn: number; mover: number; played: string[]; better: string[]; from: number; to: number }

export interface Review { chances: number[]; mistakes: Mistake[]; worst: number }

export interface Message {
  state?: State; key?: string; problem?: Problem; final?: boolean;
  seat?: Seat; position?: Position; hint?: { version: number; moves: string[]; chance: number }; review?: Review;
}

export interface Hello { match?: string; pass: string; language: string; puzzle?: boolean; game?: string; browser?: string }

/** A request that is shown at once, and kept until the server has answered it. */
export interface Act { key: string; run: string; do: 'play' | 'undo' | 'aim'; version: number; move: string; repeated?: boolean }

/** Where the page is. With nothing set that is the home page. With an event, the match is the one whose pass opens it. */
export interface Place { match?: string; puzzle?: boolean; game?: string; invite?: string; event?: string }

export type Go = (place: Place & Partial<Seat>) => void;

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
