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
  exiled_with?: number;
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
  speed?: number;
  lost?: boolean;
}

export interface StackEntry {
  id: Entity;
  kind: string | { Triggered: number };
  source: [id: number, name: string] | null;
  controller: number;
  keyword?: string;
  targets?: Entity[];
  x?: number;
}

export interface Table {
  turn?: number;
  active?: number;
  /** In words. */
  step?: string;
  priority?: number;
  players: Record<string, Player>;
  objects: Record<string, Thing>;
  stack?: StackEntry[];
}

/** One entry of a log. */
export interface Frame {
  /** A JSON merge patch (RFC 7386) from the table before. */
  change?: { turn?: number; players?: Record<string, Partial<Player>>; objects?: Record<string, Thing | null> };
  lines?: string[];
  /** The lines as a seat saw them, where that is different. */
  seen?: Record<string, string[]>;
}

export interface Game {
  title: string;
  frames: Frame[];
  /** How it ended, and anything that is wrong with its log. */
  notes: string[];
  /** The texts of the cards that a scenario made up. */
  texts?: Record<string, string>;
}

export type Status = "invalid" | "failed" | "unsupported" | "undecided" | "known-failure" | "passed";

export interface Scenario {
  path: string;
  title: string;
  status: Status;
  message?: string;
  /** Of the first failure. */
  line?: number;
  tags?: string[];
  rulings?: [card: string, id: string][];
  rules?: string[];
  source: string;
  /** A unified difference from the stored snapshot. */
  snapshot?: string;
  game?: Game;
}

/** The rulings of a set, or the rules of a section. */
export interface Area {
  code: string;
  name: string;
  covered: number;
  exempt: number;
  /** Rule numbers, or ruling ids, under the card that has them. */
  missing: [card: string, keys: string[]][];
}

export interface Suite {
  scenarios: Scenario[];
  /** The texts of the cited rulings and rules, by id or number. */
  cited: Record<string, string>;
  sets: Area[];
  sections: Area[];
}

export type Page = { texts: Record<string, string> } & (
  | { kind: "game"; game: Game }
  | { kind: "diff"; games: [Game, Game]; parts: number | null }
  | ({ kind: "suite" } & Suite)
);

/** What a board is drawn from. */
export interface Scene {
  table: Table;
  /** The table one entry earlier. */
  before: Table | undefined;
  /** The table that it is compared with. */
  other: Table | undefined;
  texts: Record<string, string>;
}
