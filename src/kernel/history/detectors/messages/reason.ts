import { scrub } from '../../../../platform/scrub.js';
import { clip, singleLine } from '../../../../platform/text.js';

const TRAILER =
  /^(?:[\w-]+-by|Change-Id|Refs?|Cc):.*|^\(cherry picked from.*|^#? ?Conflicts:[^]*/gim;
const GIT_BOILERPLATE =
  /(?:This )?(?:reverts|reapplies)\s+commit\s+[\da-f]{7,64}(?:,\s+reversing\s+changes\s+made\s+to\s+[\da-f]+)?\.?/gi;
const REQUESTS_ALONE = /^reverts? [\w./-]{0,200}#\d+(?:(?:,| and) #\d+)*\.?$/gim;
const AFTER_QUOTE = /["”'`]{2}[\s,:-]*(?!\s|\(#\d+\)$)(.*)/;
const CAUSE = /\b(?:because|since|as (?:it|this)|due to|causing|caused|broke|breaks)\b.*/i;
const LONGEST_REASON = 300;
const OPENING = 2 * LONGEST_REASON;

/** The author's own words. A subject that does not announce the revert is itself a reason. */
export function reasonOf(subject: string, body: string, announces: boolean): string | undefined {
  const stated = body.replace(TRAILER, '').replace(GIT_BOILERPLATE, '').replace(REQUESTS_ALONE, '');
  const inSubject = announces
    ? (AFTER_QUOTE.exec(subject)?.[1] ?? CAUSE.exec(subject)?.[0])
    : subject;
  const candidates = [stated, inSubject ?? '']
    .map(singleLine)
    .filter((text) => /\p{L}/u.test(text));
  const reason = candidates.find((text) => !/^\w+ #\d+\.?$/.test(text)) ?? candidates[0];
  return reason && clip(scrub(reason), LONGEST_REASON);
}

/** As much of a body as a reason can take. It ends at a space, since a cut could disguise a secret. */
export function openingOf(body: string): string {
  return body.length > OPENING ? body.slice(0, body.lastIndexOf(' ', OPENING) + 1) : body;
}
