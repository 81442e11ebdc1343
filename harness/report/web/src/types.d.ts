// The data that `judgecall report` embeds. As in a stored `View`, a field that has its default value is left out.

export type Entity = { Player: number } | { Object: number } | { Ability: number };
export type Counters = [kind: string, count: number][];

export interface Thing {
  id?: number;
  name?: string;
  card?: string;
  parts?: [number, string][];
  zone?: string;
  arrived?: number;
  owner?: number;
  controller?: number;
  token?: boolean;
  copy?: boolean;
  emblem?: boolean;
  commander?: boolean;
  mana_cost?: string;
  colors?: string[];
  color_identity?: string[];
  types?: string[];
  subtypes?: string[];
  keywords?: string[];
  power?: number;
  toughness?: number;
  tapped?: boolean;
  summoning_sick?: boolean;
  face_down?: boolean;
  phased_out?: boolean;
  damage?: number;
  counters?: Counters;
  attached_to?: Entity;
  attacking?: Entity;
  blocks?: number[];
  blocking?: boolean;
  chosen?: string[];
  designations?: string[];
  exiled_with?: number;
  altered?: { gained?: string[]; lost?: "All" | { Some: string[] } };
  /** The seats that may look at it, unless all may. */
  seen_by?: number[];
  /** The stack entries whose target or source it was before it changed zones, if it is face down. */
  formerly_in?: Entity[];
  /** What the other seats see of it. */
  back?: Thing;
}

export interface Player {
  name?: string;
  life?: number;
  counters?: Counters;
  /** How many cards it has. */
  library: number;
  pool?: string;
  citys_blessing?: boolean;
  monarch?: boolean;
  initiative?: boolean;
  room?: string;
  completed?: string[];
  speed?: number;
  lost?: boolean;
  controlled_by?: number;
  teammates?: number[];
}

export interface Commander {
  name: string;
  owner: number;
  tax: number;
  /** The combat damage that it has dealt, by seat. */
  damage: number[];
}

export interface StackEntry {
  id: Entity;
  kind: string | { Triggered: number };
  source: [id: number, name: string] | null;
  controller: number;
  keyword?: string;
  modes?: number[];
  targets?: Entity[];
  x?: number;
}

export interface Table {
  turn?: number;
  active?: number;
  /** In words. */
  step?: string;
  priority?: number;
  daytime?: string;
  commanders?: Commander[];
  players: Record<string, Player>;
  objects: Record<string, Thing>;
  /** By height, from 0 at the bottom. */
  stack: Record<string, StackEntry>;
}

/** One moment: an entry of a log, or a part of one, within one step. */
export interface Frame {
  /** A JSON merge patch (RFC 7386) from the table before. */
  change?: { objects?: Record<string, Thing | null> };
  lines?: string[];
  /** The lines as a seat saw them, where that is different. */
  seen?: Record<string, string[]>;
  /** The decision, if there are no lines. */
  decision?: string;
  /** Whether its entry goes on in the next frame. */
  within?: boolean;
  /** Whether its table is inferred from the events. */
  sketched?: boolean;
}

/** How our engine judged a turn of a game from Arena. */
export interface Verdict {
  turn: number;
  verdict: "agrees" | "differs" | "not_judged";
  reason: string | null;
  /** Where it differs. */
  entry: number | null;
}

export interface Game {
  title: string;
  /** How it ended, and anything that is wrong with its log. */
  notes: string[];
  /** The seat for which it was written, if it holds only what that player could know. */
  viewer: number | null;
  frames: Frame[];
  /** The texts of its cards, by the name of each face. */
  texts: Record<string, string>;
  verdicts?: Verdict[];
}

export interface Parting {
  entry: number;
  /** What to know of it, such as that only another copy of a card is used. */
  note: string | null;
}

/** JSON, gzipped and in Base64. */
export type Pack<T> = string & { holds?: T };

export type Status = "invalid" | "failed" | "unsupported" | "undecided" | "known-failure" | "passed";

export interface Scenario {
  path: string;
  title: string;
  status: Status;
  message: string;
  /** Those at fault. */
  lines: number[];
  tags: string[];
  rulings: [card: string, id: string][];
  rules: string[];
  source: string;
}

export interface Details {
  /** The texts of the cited rulings and rules, by id or number. */
  cited: Record<string, string>;
  /** A unified difference from the stored snapshot. */
  snapshot: string | null;
  game: Game | null;
}

export interface Tally {
  total: number;
  covered: number;
  exempt: number;
}

/** The rulings of a set, or the rules of a section. */
export interface Area<Missing> extends Tally {
  code: string;
  name: string;
  missing: Missing[];
}

export interface Coverage {
  pool: Tally | null;
  /** What is missing are places in `cards`. */
  sets: Area<number>[];
  /** The cards that have missing rulings, each with the ids of those. */
  cards: [card: string, ids: string[]][];
  /** The texts of the missing rulings, by id. */
  rulings: Record<string, string>;
  sections: Area<[number: string, text: string]>[];
}

export interface Suite {
  batches: { scenarios: Pack<Scenario[]>; details: Pack<Details[]> }[];
  coverage: Pack<Coverage>;
}

export interface Run {
  file: string;
  engine: { name: string; version: string } | null;
  /** Whether the file goes on to its summary. */
  whole: boolean;
}

export interface Outcome {
  status: Status;
  message: string;
  line: number | null;
}

/** One scenario in all the runs. */
export interface Row {
  path: string;
  title: string;
  rules: string[];
  sections: string[];
  mechanics: string[];
  sets: string[];
  results: (Outcome | null)[];
  source: string;
}

export interface Scoreboard {
  runs: Run[];
  rows: Pack<Row[]>;
  /** The names of sections of the rules, and of sets. */
  names: Record<string, string>;
}

export type Page =
  | { kind: "game"; game: Game }
  | { kind: "diff"; games: [Game, Game]; parting: Parting | null }
  | { kind: "suite"; suite: Suite }
  | { kind: "scoreboard"; scoreboard: Scoreboard };

// What the modules hand each other.

export interface When {
  turn: number;
  active: number;
  step: string;
}

export interface Position {
  /** As in `timeline.js`. */
  place: number;
  /** The seat whose view is shown. */
  viewer: number | undefined;
}

export interface Look {
  zone: string;
  controller: number;
  title: string;
  cost: string | undefined;
  type: string;
  keywords: string | undefined;
  size: string | undefined;
  states: [kind: string, words: string][];
  /** Its classes. */
  style: string;
}

export interface Arrow {
  kind: "attack" | "block" | "target";
  from: string;
}

/** What a board is drawn from. */
export interface Scene {
  table: Table;
  /** The table one moment earlier. */
  before: Table | undefined;
  /** The table that it is compared with. */
  other: Table | undefined;
  /** By what they point at. */
  arrows: Map<string, Arrow[]>;
  texts: Record<string, string>;
  mark(thing: Thing): "changed" | "differs" | "";
  /** Links to the other moments of these cards. */
  leads(alike: Thing[]): Node;
}

export interface Filter<T> {
  key: string;
  label: string;
  keeps(item: T): boolean;
}

/** A page with tabs, and with a view of each scenario. */
export interface Site {
  title: string;
  tabs: { key: string; label: string; draw(): Node | Promise<Node> }[];
  paths: string[];
  /** Takes a place in `paths`. The signal tells when the scenario has left the page. */
  drawScenario(number: number, signal: AbortSignal): Node | Promise<Node>;
}
