import type { Server } from '../server.js';
import { type Repository, World } from '../../support/world.js';

/** What a case may use. Cases share it, so each takes dates of its own. */
export interface Bench {
  readonly world: World;
  readonly repository: Repository;
  readonly server: Server;
  newDate(): string;
}

/** A tool's result, or a command's in the same shape. */
export interface Answer {
  readonly ok: boolean;
  readonly message?: string;
}

export interface Attempt {
  /** The one call that is judged, and timed. */
  send(): Promise<Answer>;
  /** Whether all that was sent can be read again. */
  isWhole(answer): boolean | Promise<boolean>;
  /** Where what is past the limit is cut, skipped or paged: whether that happened as documented. */
  isBounded?(answer): boolean | Promise<boolean>;
}

export interface Case {
  readonly what: string;
  readonly limit: number;
  readonly unit: string;
  /** A size far above it. Where each unit takes a call of its own, the next is as far as one gets. */
  readonly far: number;
  prepare(bench: Bench, size: number): Attempt | Promise<Attempt>;
}

export const MEBIBYTE = 2 ** 20;

/** A home of the case's own, under the same cap on memory. */
export function newWorld({ world }: Bench) {
  const own = new World();
  own.env.NODE_OPTIONS = world.env.NODE_OPTIONS;
  return own;
}

const FIRST_SYLLABLE = 0xac00;
const SYLLABLES = 11_172;

/** Korean that hardly repeats: three bytes a character, a search term for each, and no compression. */
export function textOf(length: number, seed = 1): string {
  const characters = new Uint16Array(length);
  for (let place = 0, state = seed; place < length; place += 1) {
    state = (state * 48_271) % 2_147_483_647;
    characters[place] = FIRST_SYLLABLE + (state % SYLLABLES);
  }
  return new TextDecoder('utf-16le').decode(characters);
}

export function listOf<Value>(length: number, make: (place: number) => Value): Value[] {
  return Array.from({ length }, (_, place) => make(place));
}

/** A case for a text, of which `prepare` is given one of each size. */
export function textCase(what: string, limit: number, prepare): Case {
  return {
    what,
    limit,
    unit: 'characters',
    far: 500_000,
    prepare: (bench, size) => prepare(bench, textOf(size)),
  };
}

export function listCase(what: string, limit: number, prepare: Case['prepare'], far = 100_000) {
  return { what, limit, unit: 'entries', far, prepare };
}
