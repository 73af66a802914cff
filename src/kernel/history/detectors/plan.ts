import { stylesOf } from './assertions/read.js';
import { canHoldFindings, classifyPath } from './paths.js';
import { RULES } from './rules/table.js';
import { anyOf } from './source/signals.js';
import { fencesOf } from './source/syntax.js';
import type { Language } from './types.js';

/** What to search a file for. */
export interface Plan {
  language: Language;
  fences: RegExp;
  suppressionSignals: RegExp;
  /** Undefined outside tests, where an assertion is a run-time check and no test. */
  assertionSignals: RegExp | undefined;
}

const MOST_PATHS_REMEMBERED = 10_000;

const plansByKind = new Map<string, Plan>();
/** A history names the same few paths again and again. */
const plansByPath = new Map<string, Plan | undefined>();

export function planFor(path: string): Plan | undefined {
  if (!plansByPath.has(path)) {
    if (plansByPath.size >= MOST_PATHS_REMEMBERED) {
      plansByPath.clear();
    }
    const kind = classifyPath(path);
    // Rust keeps its unit tests beside the code.
    const holdsTests = kind.class === 'test' || kind.language === 'rust';
    plansByPath.set(path, canHoldFindings(kind) ? planOf(kind.language, holdsTests) : undefined);
  }
  return plansByPath.get(path);
}

function planOf(language: Language, holdsTests: boolean): Plan {
  const key = holdsTests ? `${language} tests` : language;
  const plan = plansByKind.get(key) ?? {
    language,
    fences: fencesOf(language),
    suppressionSignals: anyOf(RULES[language].map(({ signal }) => signal)),
    assertionSignals: holdsTests
      ? anyOf(stylesOf(language).map(({ signal }) => signal))
      : undefined,
  };
  plansByKind.set(key, plan);
  return plan;
}
