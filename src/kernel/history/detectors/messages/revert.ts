import { scrub } from '../../../../platform/scrub.js';
import { clip, singleLine } from '../../../../platform/text.js';
import type { Revert } from '../types.js';
import { boundedBody, withoutLabels } from './message.js';

const VERB =
  '(?:re-?)?revert(?:s|ed|ing)?|roll(?:s|ed|ing)?[ -]?back|back(?:s|ed|ing)?[ -]?out|und(?:o|oes|id)';
const ADVERB = '(?:(?:partial(?:ly)?|temporar(?:il)?y|temp|manually|mostly|also) )?';
const HASH = '(?<![\\w#.-])[\\da-f]{7,64}(?![\\w-])';
const REQUEST = '(?:[\\w.-]{1,100}/[\\w.-]{1,100})?#\\d|\\S{1,200}/pull/\\d';
const FILLER =
  '(?:(?:of|the|changes?|commits?|changesets?|parts?|from|in|made|PR|pull|request)\\s+)';
const TARGET = `:?\\s+${FILLER}{0,6}(?:${HASH}|${REQUEST}|\\S{1,200}/commit/${HASH})`;

/** Rules out most messages at once. */
const MENTION =
  /revert|roll\w{0,3}[ -]?back|back\w{0,3}[ -]?out|\bund[oi]|re-?(?:land|appl)|되돌|롤백|리버트|回滚|撤销|差し戻|откат/i;
const OPENS_WITH_VERB = new RegExp(`^${ADVERB}(?:${VERB})(?![\\w/-])`, 'i');
const CLAUSE_OPENS_WITH_VERB = new RegExp(`(?:[,;:.]| -| and) ${ADVERB}revert(?:s|ed)? \\S`, 'i');
const OTHER_LANGUAGES =
  /(?:되돌리기|되돌림|되돌린다|롤백|리버트|差し戻し)\s*(?:$|[(:])|^(?:回滚|撤销|откат)/i;
/** "Undo" and "rollback" are also features, and "revert" is something that a program can do. */
const FEATURE = new RegExp(
  `^(?:${VERB})(?: (?:and|&) redo| (?:the )?(?:button|stack|history|support|manager|command|feature|transactions?|logic|is|should|now|does)\\b| .{0,80}\\b(?:on|upon|when|if)\\b.{0,40}\\b(?:error|fail|cancel))`,
  'i',
);
const NAMES_A_TARGET = new RegExp(`\\b(?:${VERB})${TARGET}`, 'gi');
/** A revert that is only considered, or that some other commit made. */
const NOT_THIS_COMMIT =
  /(?:\b(?:not|never|to|should|could|can|may|might|will|would|if|of|after|was|were|been|without)|n't)\s+(?:\w+\s+)?$/i;
const SENTENCE_OF_REVERT = /(?:^|[.!]\s+|\n\n)(?:This (?:\w+ )?reverts|Revert(?:s|ed|ing)?) \S/;
const RELAND =
  /^(?:re-?(?:land|apply)(?:s|ed)?(?: ?["“:]| .{0,80}(?:#\d|revert))|re-?land\b|re-?revert|revert(?:s|ed)? (?:of |the )?revert)/i;
const QUOTED_SUBJECT = /^(?:revert|reapply|reland)(?:s|ed|:)? ["“'`](.+)["”'`]/i;
const TRAILER =
  /^(?:[\w-]+-by|Change-Id|Refs?|Cc):.*|^\(cherry picked from.*|^#? ?Conflicts:[^]*/gim;
const BOILERPLATE =
  /(?:This )?(?:reverts|reapplies)\s+(?:commit\s+[\da-f]{7,64}|[\w./-]{0,200}#\d+)(?:,\s+reversing\s+changes\s+made\s+to\s+[\da-f]+)?\.?/gi;
const LONGEST_REASON = 300;

export function readRevert(fullSubject: string, fullBody: string): Revert | undefined {
  if (!MENTION.test(fullSubject) && !MENTION.test(fullBody)) {
    return undefined;
  }
  const subject = withoutLabels(fullSubject);
  const body = boundedBody(fullBody);
  const quoted = QUOTED_SUBJECT.exec(subject)?.[1];
  // The references inside a quoted subject belong to the commit that is quoted.
  const ownSubject = quoted === undefined ? subject : subject.replace(quoted, '');
  const statements = [...statementsIn(ownSubject), ...statementsIn(body)];
  const inSubject = saysRevert(subject);
  if (!inSubject && statements.length === 0 && !SENTENCE_OF_REVERT.test(body)) {
    return undefined;
  }
  const conventional = /^revert(?:\(.*?\))?: (.+)/i.exec(subject)?.[1];
  const named = quoted ?? conventional;
  const references = statements.join(' ');
  return {
    hashes: hashesIn(
      conventional ? `${references} ${/^Refs: .*/m.exec(body)?.[0] ?? ''}` : references,
    ),
    subjects: named === undefined ? [] : [named],
    pullRequests: pullRequestsIn(`${references} ${/\(#\d+\)$/.exec(quoted ?? '')?.[0] ?? ''}`),
    reason: reasonOf(ownSubject, body, inSubject),
    reland: isReland(subject),
  };
}

function saysRevert(subject: string): boolean {
  const opens = OPENS_WITH_VERB.test(subject) && !FEATURE.test(subject);
  return (
    opens ||
    RELAND.test(subject) ||
    CLAUSE_OPENS_WITH_VERB.test(subject) ||
    OTHER_LANGUAGES.test(subject)
  );
}

/** Each "reverts X", with the further targets that follow it as a list. */
function statementsIn(text: string): string[] {
  const more = new RegExp(`^\\w*(?:(?:,|,?\\s+and|\\s+&)?\\s+(?:${HASH}|#\\d+))*`, 'i');
  return [...text.matchAll(NAMES_A_TARGET)]
    .filter(({ index }) => !NOT_THIS_COMMIT.test(text.slice(Math.max(index - 30, 0), index)))
    .map(({ 0: statement, index }) => {
      const rest = text.slice(index + statement.length);
      return statement + (more.exec(rest)?.[0] ?? '');
    });
}

function hashesIn(text: string): string[] {
  const hashes = text.toLowerCase().match(new RegExp(HASH, 'g')) ?? [];
  // A few words, such as "defaced", are spelt in hexadecimal.
  return [...new Set(hashes)].filter((hash) => /\d/.test(hash) || hash.length > 7);
}

function pullRequestsIn(text: string): number[] {
  const numbers = [...text.matchAll(/(?:#|\/pull\/)(\d{1,9})\b/g)].map((match) => Number(match[1]));
  return [...new Set(numbers)];
}

/** Every further "Revert" round a subject turns its meaning over. */
function isReland(subject: string): boolean {
  const layers = /^(?:(?:revert|reapply|reland):? ["“']?)+/i.exec(subject)?.[0] ?? '';
  const reverts = layers.match(/revert/gi)?.length ?? 0;
  return reverts > 0 ? reverts % 2 === 0 : RELAND.test(subject);
}

function reasonOf(ownSubject: string, body: string, inSubject: boolean): string | undefined {
  const stated = singleLine(body.replace(TRAILER, '').replace(BOILERPLATE, ''));
  const afterQuote = /["”'`]{2}[\s,:-]*(?!\s|\(#\d+\)$)(.*)/.exec(ownSubject)?.[1];
  const afterBecause = /\b(?:because|since|as it|due to|causing|caused|broke|breaks)\b.*/i.exec(
    ownSubject,
  )?.[0];
  const fromSubject = inSubject ? (afterQuote ?? afterBecause) : ownSubject;
  const reason = [stated, fromSubject ?? ''].find((text) => /\p{L}/u.test(text));
  return reason && clip(scrub(singleLine(reason)), LONGEST_REASON);
}
