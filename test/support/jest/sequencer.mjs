import { basename } from 'node:path';
import TestSequencer from '@jest/test-sequencer';

/** Each takes minutes. Started late, it would run on alone after the others had finished. */
const LONGEST = ['fault-schedules.test.ts', 'slow-answer.test.ts', 'packaging.test.ts'];

const isLong = ({ path }) => LONGEST.includes(basename(path));

/** On a fresh checkout jest has no timings and goes by file size, and these files are small. */
export default class Sequencer extends TestSequencer {
  sort(tests) {
    return super.sort(tests).toSorted((first, second) => isLong(second) - isLong(first));
  }
}
