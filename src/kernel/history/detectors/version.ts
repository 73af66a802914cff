import type { Region } from './source/region.js';
import { signalLines } from './source/signals.js';
import type { Source } from './source/source.js';

/** The part of one version of a file that is being looked at. */
export interface Version {
  source: Source;
  region: Region;
}

export function whole(source: Source): Version {
  return { source, region: { start: 0, end: source.text.length } };
}

export function linesWith(signals: RegExp, { source, region }: Version): number[] {
  const starts = signalLines(source.text.slice(region.start, region.end), signals);
  const last = starts.at(-1);
  if (last !== undefined) {
    source.lexTo(region.start + last + 1);
  }
  return starts.map((start) => source.lineAt(region.start + start));
}
