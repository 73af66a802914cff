import { displayed, type Source, WIDEST_LINE } from '../source/source.js';
import type { Suppression } from '../types.js';
import { type Marker, markersOn } from './markers.js';
import { gistOf, isConditional, silencedBy, siteKey } from './site.js';

export interface Site extends Marker {
  gist: string;
  conditional: boolean;
}

/** A marker further right than this would be cut from the text that shows it. */
const LAST_SHOWN_COLUMN = 120;

export function sitesOn(source: Source, lines: readonly number[]): Site[] {
  return lines
    .flatMap((line) => markersOn(source, line))
    .map((marker) => ({
      ...marker,
      gist: gistOf(silencedBy(marker, source)),
      conditional: isConditional(marker, source),
    }));
}

export function describeSite(site: Site, source: Source): Suppression {
  const { rule, line, column, conditional, gist } = site;
  const start = source.startOf(line) + (column > LAST_SHOWN_COLUMN ? column : 0);
  const end = Math.min(source.startOf(line + 1), start + WIDEST_LINE);
  return {
    line: line + 1,
    kind: rule.kind,
    category: rule.category,
    conditional,
    text: displayed(source.text.slice(start, end)),
    site: siteKey(rule.kind, gist),
  };
}
