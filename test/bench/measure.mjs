import { performance } from 'node:perf_hooks';

/** Without the extra certificates that some machines load into every Node process. */
export function cleanEnvironment(overrides) {
  return { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', ...overrides };
}

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/**
 * Runs both in alternating pairs, so that a change in the machine's load hits both alike. Each
 * function answers with its own measurement.
 */
export async function compare({ name, target, pairs, unit = 'ms', subject, baseline }) {
  const subjects = [];
  const baselines = [];
  for (let pair = -1; pair < pairs; pair += 1) {
    const order = [
      [subject, subjects],
      [baseline, baselines],
    ];
    for (const [measure, samples] of pair % 2 === 0 ? order : order.toReversed()) {
      const value = await measure();
      // The first pair only warms the caches.
      samples.push(...(pair < 0 ? [] : [value]));
    }
  }
  const ratio = median(subjects.map((value, index) => value / baselines[index]));
  return { name, target, ratio, unit, subject: median(subjects), baseline: median(baselines) };
}
