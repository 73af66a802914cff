import { clip } from '../../src/platform/text.js';

const FAULTS_SHOWN = 5;

/** Prints each check as it is made, and remembers whether one failed. */
export class Checks {
  haveHeld = true;

  /** A check holds if it found no fault. */
  report(claim: string, faults: string[]) {
    console.log(`${faults.length === 0 ? 'ok    ' : 'FAILED'}  ${claim}`);
    for (const fault of faults.slice(0, FAULTS_SHOWN)) {
      console.log(`          ${clip(fault, 400)}`);
    }
    if (faults.length > FAULTS_SHOWN) {
      console.log(`          and ${faults.length - FAULTS_SHOWN} more`);
    }
    this.haveHeld &&= faults.length === 0;
  }
}

export function unless(holds: boolean, fault: string): string[] {
  return holds ? [] : [fault];
}

export function repeatedIn(values: string[]): string[] {
  const sorted = values.toSorted();
  return [...new Set(sorted.filter((value, place) => value === sorted[place - 1]))];
}

export function missingFrom(found: string[], wanted: Iterable<string>): string[] {
  const present = new Set(found);
  return [...wanted].filter((value) => !present.has(value));
}
