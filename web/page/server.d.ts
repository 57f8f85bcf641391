// Code generated from the Go types by "go generate ./web". DO NOT EDIT.

export interface BounceOutFilm {
  orders: [number, number][];
  frames: ([number, number] | null)[][];
  hits: number[];
}

export interface BounceOutSketch {
  round: number;
  balls: ([number, number] | null)[];
  reach: number[];
  step: number;
  aim: [[number, number], [number, number], [number, number]];
  last: (BounceOutFilm | null);
}

export interface Cheer {
  seat: number;
  words: string;
}

export interface DiceSoccerPieceSketch {
  seat: number;
  shirt: number;
  cell: string;
}

export interface DiceSoccerSketch {
  pieces: DiceSoccerPieceSketch[];
  die: number;
  lastRoll: number;
  last: string;
  hints: boolean;
  moves: string[];
  stuck: Record<string, string>;
}

export interface Download {
  name: string;
  base64: string;
}

export interface Entry {
  seat: number;
  turn: number;
  move: string;
}

export interface Event {
  id: string;
  title: string;
  terms: string;
  news: string;
  notes: string[];
  starts: number;
  ends: number;
  waits: boolean;
  playing: string;
  columns: string[];
  rows: EventEntrant[];
  round: number;
  rounds: string[];
  ties: EventTie[];
  can: string[];
  questions: Record<string, string>;
}

export interface EventEntrant {
  name: string;
  figures: string[];
  own: boolean;
  absent: boolean;
  key: string;
  question: string;
}

export interface EventTie {
  number: number;
  text: string;
  own: boolean;
  match: string;
  rulings: [string, string][];
  costs: string;
}

export interface Form {
  language?: string;
  pass?: string;
  browser?: string;
  name?: string;
  game?: string;
  options?: Record<string, string>;
  against?: string;
  level?: string;
  seats?: number;
  clock?: string;
  casual?: boolean;
  program?: string;
  record?: string;
  number?: number;
  event?: string;
  do?: string;
  round?: number;
  entrant?: string;
  tie?: number;
  result?: string;
  format?: string;
  title?: string;
  start?: string;
  bestOf?: number;
  rounds?: number;
  minutes?: number;
  changed?: boolean;
  friend?: string;
  match?: string;
  code?: string;
  instance?: string;
  passes?: string[];
}

export interface Friend {
  id: string;
  name: string;
}

export interface Gathering {
  friends: Friend[];
  tables: Table[];
  opens: string;
  note: string;
}

export interface Hall {
  own: Listed[];
  public: Listed[];
  events?: ListedEvent[];
  programs: string[];
}

export interface Hello {
  match?: string;
  pass?: string;
  language?: string;
  browser?: string;
  puzzle?: boolean;
  game?: string;
  learn?: boolean;
}

export interface Hint {
  version: number;
  moves: string[];
  chance: number;
}

export interface Ladder {
  title: string;
  established: Rung[];
  provisional: Rung[];
  moreEstablished: string;
  moreProvisional: string;
  footnote: string;
}

export interface Listed {
  id: string;
  game: string;
  status: string;
  names: string[];
  awaits: boolean;
}

export interface ListedEvent {
  id: string;
  title: string;
  terms: string;
}

export interface Message {
  state?: State;
  key?: string;
  problem?: Problem;
  final?: boolean;
  seat?: Seat;
  position?: Position;
  hint?: Hint;
  review?: Review;
}

export interface Mistake {
  turn: number;
  mover: number;
  played: string[];
  better: string[];
  from: number;
  to: number;
}

export interface Offer {
  kind: string;
  levels: string[];
  options: Record<string, string[]>;
  seats: number;
  shares: boolean;
  puzzles: boolean;
}

export interface PaperSoccerSketch {
  width: number;
  length: number;
  steps: string;
  sides: string;
  over: boolean;
  turn: string;
  ways: Record<string, string>;
}

export interface Player {
  name: string;
  role: string;
  own: boolean;
  awaited: boolean;
  shirt: Shirt;
  bank: number;
  rating: string;
  out: boolean;
  effort?: string;
}

export interface Position {
  figures: number[];
  cheer?: Cheer;
  board: unknown;
  turn: number;
  alt: string;
  decided: boolean;
}

export interface Problem {
  code: string;
  text: string;
}

export interface QuoridorFence {
  name: string;
  seat: number;
}

export interface QuoridorSketch {
  pawns: [string, string];
  fences: QuoridorFence[];
  last: string;
  squares: string[];
  barred: Record<string, string>;
}

export interface Request {
  key?: string;
  do?: string;
  run?: string;
  version?: number;
  move?: string;
  stop?: number;
}

export interface Review {
  chances: number[];
  mistakes: Mistake[];
  worst: number;
}

export interface Routes {
  'shared': Share;
  'share': Share;
  'unshare': Share;
  'gif': Download;
  'notation': Download;
  'together': Gathering;
  'await-winner': object;
  'challenge': Seat;
  'setup': Setup;
  'lobby': Hall;
  'create': Seat;
  'join': Seat;
  'event': Event;
  'ladders': Ladder[];
  'erase': object;
  'sign-in': SignedIn;
}

export interface Rung {
  name: string;
  rating: string;
}

export interface Seat {
  match: string;
  pass: string;
  remark?: string;
  games?: string[];
}

export interface Setup {
  language: string;
  languages: Record<string, string>;
  texts: Record<string, string>;
  games: Offer[];
  publicURL: string;
  application: string;
  clocks: string[];
}

export interface Share {
  path: string;
}

export interface Shirt {
  body: string;
  line: string;
  print: string;
  stripes: string;
  hoops: string[];
}

export interface SignedIn {
  pass: string;
  accessToken: string;
  match: string;
}

export interface State {
  figures: number[];
  cheer?: Cheer;
  board: unknown;
  turn: number;
  alt: string;
  decided: boolean;
  game: string;
  status: string;
  version: number;
  players: Player[];
  mover: number;
  bottom: number;
  played: string;
  left: number;
  can: string[];
  later: string[];
  locked?: string;
  facing: boolean;
  terms: string;
  options: string[];
  note: string;
  winner: number;
  code: string;
  aside: string;
  event: string;
  title?: string;
  hint?: string[];
  tip?: string;
  turnedTip?: string;
  level: string;
  from: number;
  moves: Entry[];
  stops: number;
}

export interface Table {
  id: string;
  game: string;
  names: string[];
  own: boolean;
  challenger: string;
  line: string[];
  inLine: boolean;
}
