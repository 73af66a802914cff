import { surplus } from '../difference.js';
import { displayed, type Source } from '../source/source.js';
import type { Comparison, Weakening } from '../types.js';
import { type Claim, claimOf, STRENGTH } from './claim.js';
import { compact } from './fragment.js';
import type { Assertion } from './read.js';

type Findings = Pick<Comparison, 'downgrades' | 'weakenings'>;

interface Checked {
  assertion: Assertion;
  claim: Claim;
}

const LITERAL = /^(?:true|false|null|nil|none|undefined|-?[\d.]+|"[^"]*")$/i;
const TRUTHY = /^(?:true|[1-9]\d*|"[^"]+")$/i;
const EXPECTATION = /^(?:\$?(?:expected|want)|[[{]|b"|new[A-Z])/;
const BOOLEAN = /^(?:true|false)$/i;

/** Pairs each added assertion with a removed one that checked the same value more strictly. */
export function looserChecks(removed: Assertion[], added: Assertion[]): Findings {
  const earlier = withClaims(removed);
  const later = withClaims(added);
  // A change of style makes the same claims in other words, and none of those is paired.
  const originals = bySubject(surplus(earlier, later, meaningOf));
  // The strongest choose first, so that a check with a new expected value is not seen as lost.
  const replacements = surplus(later, earlier, meaningOf).sort(
    (a, b) => b.claim.strength - a.claim.strength,
  );
  const downgrades: Weakening[] = [];
  const weakenings: Weakening[] = [];
  for (const fresh of replacements) {
    const old = originals.get(subjectOf(fresh.claim))?.pop();
    if (old && isLooser(fresh, old)) {
      const lostComparison = old.claim.form === 'operator' && fresh.claim.form === 'bare';
      const looser = fresh.claim.strength === STRENGTH.partial ? 'partial-check' : 'presence-check';
      const kind = lostComparison ? 'comparison-dropped' : looser;
      (lostComparison ? weakenings : downgrades).push(
        weakening(kind, fresh.assertion, old.assertion),
      );
    }
  }
  return { downgrades, weakenings };
}

export function tautologies(added: Assertion[]): Weakening[] {
  return added.filter(cannotFail).map((assertion) => weakening('tautology', assertion));
}

/** Removed assertions whose first line now stands in a comment that is new. */
export function commentedOut(
  removed: Assertion[],
  before: { source: Source; lines: number[] },
  after: { source: Source; lines: number[] },
): Weakening[] {
  const comments = surplus(commentsOn(after), commentsOn(before), ({ key }) => key);
  const lines = new Map<string, number[]>();
  for (const { key, line } of comments.reverse()) {
    const same = lines.get(key) ?? [];
    lines.set(key, same);
    same.push(line);
  }
  return removed.flatMap((assertion) => {
    const line = lines.get(uncommented(before.source.raw(assertion.line)))?.pop();
    if (line === undefined) {
      return [];
    }
    const text = displayed(after.source.raw(line));
    return [{ line: line + 1, kind: 'commented-out', text, before: textOf(assertion) }];
  });
}

function commentsOn(version: { source: Source; lines: number[] }): { key: string; line: number }[] {
  const { source, lines } = version;
  return lines
    .filter((line) => !/\w/.test(source.skeleton(line)))
    .map((line) => ({ key: uncommented(source.raw(line)), line }));
}

function uncommented(line: string): string {
  return compact(line.replace(/^[\s/*#]+|\*\/\s*$/g, ''));
}

function withClaims(assertions: Assertion[]): Checked[] {
  return assertions.flatMap((assertion) => {
    const claim = claimOf(assertion);
    return claim ? [{ assertion, claim }] : [];
  });
}

function meaningOf({ claim }: Checked): string {
  return [claim.strength, ...claim.operands.toSorted()].join(' ');
}

/** The checked value. It comes first, unless what comes first is plainly the expectation. */
function subjectOf({ operands }: Claim): string {
  const [first = '', second = first] = operands;
  return LITERAL.test(first) || EXPECTATION.test(first) ? second : first;
}

/** Each list is in reverse, so that the first assertion is taken from its end. */
function bySubject(checks: Checked[]): Map<string, Checked[]> {
  const lists = new Map<string, Checked[]>();
  for (const checked of checks.toReversed()) {
    const subject = subjectOf(checked.claim);
    const list = lists.get(subject) ?? [];
    lists.set(subject, list);
    list.push(checked);
  }
  return lists;
}

function isLooser(fresh: Checked, old: Checked): boolean {
  // Linters ask for `assert ready` in place of `assert ready == True`.
  const isIdiom =
    fresh.claim.form === 'bare' && old.claim.operands.some((operand) => BOOLEAN.test(operand));
  return fresh.claim.strength < old.claim.strength && !isIdiom;
}

function cannotFail(assertion: Assertion): boolean {
  const { skeleton } = assertion.statement;
  if (/(?:\|\| ?true| or True)\s*(?:[),]|$)/.test(skeleton)) {
    return true;
  }
  const claim = claimOf(assertion);
  const [first = '', second] = claim?.operands ?? [];
  if (claim?.strength === STRENGTH.exact) {
    // Two calls that read alike can still answer differently.
    return first === second && (LITERAL.test(first) || /^\w+$/.test(first));
  }
  const isNegated = /not|fals|refute/i.test(skeleton.replace(first, ''));
  return claim?.strength === STRENGTH.presence && TRUTHY.test(first) && !isNegated;
}

function weakening(kind: string, assertion: Assertion, old?: Assertion): Weakening {
  return { line: assertion.line + 1, kind, text: textOf(assertion), before: old && textOf(old) };
}

function textOf({ lead, statement }: Assertion): string {
  return displayed(lead.code + statement.code);
}
