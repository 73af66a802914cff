import type { Comparison, Revert, Suppression } from './types.js';

export { classifyPath, isScanned } from './paths.js';
export type * from './types.js';

export function findSuppressions(path: string, content: Buffer): Suppression[] {
  const lines = path.endsWith('.md') ? [] : content.toString().split('\n');
  return lines.flatMap((line, index): Suppression[] => {
    const kind = /\.skip\(/.test(line) ? 'test-skip' : undefined;
    const text = line.trim().slice(0, 160);
    const category = 'skipped test';
    return kind ? [{ line: index + 1, kind, category, conditional: false, text, site: text }] : [];
  });
}

export function compareVersions(
  path: string,
  before: Buffer | undefined,
  after: Buffer | undefined,
): Comparison {
  const earlier = before ? findSuppressions(path, before) : [];
  const later = after ? findSuppressions(path, after) : [];
  return {
    suppressionsAdded: later.filter(({ site }) => !earlier.some((other) => other.site === site)),
    suppressionsRemoved: earlier.filter(({ site }) => !later.some((other) => other.site === site)),
    assertionsAdded: [],
    assertionsRemoved: [],
    downgrades: [],
    weakenings: [],
  };
}

export function readRevert(subject: string, body: string): Revert | undefined {
  const hashes = [...body.matchAll(/reverts commit ([\da-f]{7,64})/gi)].flatMap((m) => m[1] ?? []);
  return hashes.length > 0 || /^revert\b/i.test(subject)
    ? { hashes, subjects: [], pullRequests: [], reason: undefined, reland: false }
    : undefined;
}

export function isFix(subject: string, body: string): boolean {
  return /\bfix/i.test(subject) || /^fixes #/im.test(body);
}

export function isSecurityRelated(subject: string, body: string): boolean {
  return /\b(?:security|CVE-\d)/i.test(`${subject}\n${body}`);
}
