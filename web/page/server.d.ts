// Code generated from the Go types by "go generate ./web". DO NOT EDIT.

export interface Analysis {
  state: State;
  best: Variation[];
  chance: number;
  deeper: boolean;
}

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

export interface BrowserKey {
  key: string;
}

export interface Call {
  hello?: Hello;
  request?: Request;
  settings?: Settings;
  saved?: string;
  seen?: number;
  now?: number;
  thinkTime?: number;
  luck?: string;
  wish?: Wish;
  copy?: Portable;
  pending?: Request[];
  source?: string;
  question?: Question;
  passed?: string[];
}

export interface Change {
  name?: string;
  shirt?: string;
  hints?: boolean;
  autoRoll?: boolean;
  fastAI?: boolean;
}

export interface Cheer {
  seat: number;
  words: string;
}

export interface CodesOwner {
  name: string;
  account: boolean;
  already: boolean;
}

export interface Contents {
  stamp: string;
  files: string[];
  module: string;
  size: number;
  weights: WeightsFile[];
}

export interface Course {
  game: string;
  passed: number;
  total: number;
  names?: string[];
}

export interface DaysPuzzle {
  game: string;
  board: Miniature;
  flipped: boolean;
  solved: boolean;
  standing: string;
}

export interface Device {
  id: string;
  label: string;
  current: boolean;
  seen: number;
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

export interface Exported {
  zip: string;
}

export interface Form {
  language?: string;
  pass?: string;
  browser?: string;
  device?: string;
  name?: string;
  change?: Change;
  signIn?: string;
  offset?: number;
  game?: string;
  options?: Record<string, string>;
  against?: string;
  level?: string;
  seats?: number;
  clock?: string;
  casual?: boolean;
  turnSeconds?: number;
  second?: string;
  faceToFace?: boolean;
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
  subscription?: Subscription;
  former?: Subscription;
  host?: string;
  key?: string;
  finished?: Portable;
  passed?: string[];
  turns?: string[];
  depth?: number;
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
  release: string;
  you: You;
  own: Listed[];
  finished: Listed[];
  courses: Course[];
  puzzles: DaysPuzzle[];
  seeks: ListedSeek[];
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
  look?: boolean;
  mistakes?: string;
}

export interface Hint {
  version: number;
  moves: string[];
  chance: number;
}

export interface History {
  matches: Listed[];
  next: number;
}

export interface Invitation {
  id: string;
  game: string;
  status: string;
  names: string[];
  awaits: boolean;
  seeking: boolean;
  until: number;
  terms: string;
  result: string;
  note: string;
  board: Miniature;
  flipped: boolean;
  host: string;
  seated: boolean;
  you: You;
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
  seeking: boolean;
  until: number;
  terms: string;
  result: string;
  note: string;
  board: Miniature;
  flipped: boolean;
}

export interface ListedEvent {
  id: string;
  title: string;
  terms: string;
}

export interface ListedSeek {
  game: string;
  clock: string;
  turnSeconds: number;
  casual: boolean;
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

export interface Miniature {
  size: number;
  strokes: Stroke[];
}

export interface Mistake {
  turn: number;
  mover: number;
  played: string[];
  better: string[];
  from: number;
  to: number;
  fault: string;
  steps: string[];
}

export interface NamedShirt {
  name: string;
  body: string;
  line: string;
  print: string;
  stripes: string;
  hoops: string[];
}

export interface Offer {
  kind: string;
  levels: string[];
  options: Record<string, string[]>;
  seats: number;
  shares: boolean;
  puzzles: boolean;
  lessons: number;
  art: Miniature;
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

export interface Phrasebook {
  texts: Record<string, string>;
  plurals: Record<string, Plural>;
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

export interface Plural {
  forms: string[];
  byCount: string;
}

export interface Portable {
  record: string;
  levels: string[];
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
  later?: boolean;
}

export interface PushPayload {
  match: string;
  title: string;
  body: string;
  language: string;
}

export interface PushStatus {
  on: boolean;
  key: string;
  owner: string;
}

export interface Question {
  game?: string;
  options?: Record<string, string>;
  turns?: string[];
  depth?: number;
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
  shown?: number;
}

export interface Result {
  message: Message;
  saved: string;
  shelved?: Shelved;
  passed?: string[];
  analysis?: Analysis;
  think?: number;
  need?: string;
}

export interface Review {
  chances: number[];
  mistakes: Mistake[];
  worst: number;
  sides: [string, string];
  drill: boolean;
  note: string;
}

export interface Routes {
  'shared': Share;
  'share': Share;
  'unshare': Share;
  'gif': SavedFile;
  'notation': SavedFile;
  'together': Gathering;
  'await-winner': object;
  'challenge': Seat;
  'setup': Setup;
  'lobby': Hall;
  'history': History;
  'create': Seat;
  'analyse': Analysis;
  'bring': object;
  'pass-lessons': Course;
  'invitation': Invitation;
  'join': Seat;
  'event': Event;
  'ladders': Ladder[];
  'you': You;
  'settings': You;
  'take-over': object;
  'devices': Device[];
  'sign-in-code': SignInCode;
  'codes-owner': CodesOwner;
  'redeem': BrowserKey;
  'sign-out': object;
  'push': PushStatus;
  'subscribe': PushStatus;
  'renew-subscription': object;
  'unsubscribe': object;
  'export': Exported;
  'erase': object;
  'sign-in': SignedIn;
}

export interface Rung {
  name: string;
  rating: string;
}

export interface SavedFile {
  name: string;
  base64: string;
}

export interface Seat {
  match: string;
  pass: string;
  remark?: string;
  games?: string[];
}

export interface Settings {
  name: string;
  shirt: string;
  hints: boolean;
  autoRoll: boolean;
  fastAI: boolean;
}

export interface Setup {
  language: string;
  languages: Record<string, string>;
  texts: Record<string, string>;
  games: Offer[];
  publicURL: string;
  application: string;
  clocks: string[];
  shirts: NamedShirt[];
}

export interface Share {
  path: string;
}

export interface Shelved {
  listed: Listed;
  key: string;
  finished?: Portable;
}

export interface Shirt {
  body: string;
  line: string;
  print: string;
  stripes: string;
  hoops: string[];
}

export interface SignInCode {
  code: string;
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
  themes?: Theme[];
  analysis?: string;
  level: string;
  from: number;
  moves: Entry[];
  stops: number;
  copy?: Portable;
  weights?: string;
  release?: string;
}

export interface Stock {
  setup: Setup;
  phrasebook: Phrasebook;
}

export interface Stroke {
  path: string;
  ink: string;
  width: number;
}

export interface Subscription {
  endpoint?: string;
  keys?: SubscriptionKeys;
}

export interface SubscriptionKeys {
  p256dh?: string;
  auth?: string;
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

export interface Theme {
  value: string;
  name: string;
  chosen: boolean;
}

export interface Variation {
  line: string[][];
  worth: string;
}

export interface WeightsFile {
  name: string;
  game: string;
  address: string;
  size: number;
  usual: boolean;
}

export interface Wish {
  game?: string;
  options?: Record<string, string>;
  against?: string;
  level?: string;
  seats?: number;
  clock?: string;
  second?: string;
  faceToFace?: boolean;
}

export interface You {
  account: boolean;
  known: boolean;
  display: string;
  settings: Settings;
}
