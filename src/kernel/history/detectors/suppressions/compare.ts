import { surplus } from '../difference.js';
import { neighbour } from '../source/outline.js';
import type { Comparison } from '../types.js';
import { linesWith, type Version } from '../version.js';
import { describeSite, type Site, sitesOn } from './read.js';
import { gistOf } from './site.js';

type Changes = Pick<Comparison, 'suppressionsAdded' | 'suppressionsRemoved'>;

/** A site with what is needed to recognise it after an edit. */
interface Candidate {
  site: Site;
  words: Set<string>;
  above: string;
}

/** Edits keep their order, so only the next few are tried, which keeps pairing linear. */
const CANDIDATES_TRIED = 32;

export function compareSuppressions(before: Version, after: Version, signals: RegExp): Changes {
  const earlier = sitesOn(before.source, linesWith(signals, before));
  const later = sitesOn(after.source, linesWith(signals, after));
  const removed = unmatched(earlier, before, later, after);
  const added = unmatched(later, after, earlier, before);
  const edited =
    removed.length > 0 && added.length > 0
      ? pairEdits(rewritten(removed, before, after), rewritten(added, after, before))
      : new Set<Site>();
  const isNews = (site: Site): boolean => !edited.has(site);
  return {
    suppressionsAdded: added.filter(isNews).map((site) => describeSite(site, after.source)),
    suppressionsRemoved: removed.filter(isNews).map((site) => describeSite(site, before.source)),
  };
}

function sortOf({ rule, conditional }: Site): string {
  return `${rule.kind} ${String(conditional)}`;
}

/** Of several equal sites, those with the same line above are taken to be the ones that stayed. */
function unmatched(sites: Site[], version: Version, others: Site[], other: Version): Site[] {
  const keyOf = (site: Site): string => `${sortOf(site)} ${site.gist}`;
  const placed = (all: Site[], { source }: Version): [Site, string][] =>
    all.map((site) => [site, keyOf(site) + source.raw(Math.max(site.line - 1, 0))]);
  const displaced = (left: [Site, string][], right: [Site, string][]): Site[] =>
    surplus(left, right, ([, key]) => key).map(([site]) => site);
  const ours = placed(sites, version);
  const theirs = placed(others, other);
  return surplus(displaced(ours, theirs), displaced(theirs, ours), keyOf);
}

/** Code that stands in both versions was not edited: it really gained or lost its marker. */
function rewritten(sites: readonly Site[], version: Version, other: Version): Candidate[] {
  const ours = gistCounts(version);
  const theirs = gistCounts(other);
  return sites
    .filter(({ gist }) => !theirs.has(gist) || theirs.get(gist) !== ours.get(gist))
    .map((site) => ({
      site,
      words: new Set(site.gist.split(' ')),
      above: gistOf(neighbour(version.source, site.line, -1)),
    }));
}

function gistCounts({ source, regions }: Version): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { start, end } of regions) {
    const last = source.lineAt(end);
    for (let line = source.lineAt(start); line <= last; line += 1) {
      const gist = gistOf(source.code(line));
      counts.set(gist, (counts.get(gist) ?? 0) + 1);
    }
  }
  counts.delete('');
  return counts;
}

function pairEdits(removed: readonly Candidate[], added: readonly Candidate[]): Set<Site> {
  const edited = new Set<Site>();
  let next = 0;
  for (const candidate of added) {
    const from = Math.max(next - CANDIDATES_TRIED / 2, 0);
    const nearby = removed.slice(from, from + CANDIDATES_TRIED);
    const original = nearby.find((old) => !edited.has(old.site) && isEditOf(old, candidate));
    if (original) {
      edited.add(original.site).add(candidate.site);
      next = from + nearby.indexOf(original) + 1;
    }
  }
  return edited;
}

function isEditOf(old: Candidate, fresh: Candidate): boolean {
  if (sortOf(old.site) !== sortOf(fresh.site)) {
    return false;
  }
  const shared = [...old.words].filter((word) => fresh.words.has(word)).length;
  return old.above === fresh.above || 2 * shared >= Math.min(old.words.size, fresh.words.size);
}
