import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { coldDigest } from './history-process.mjs';
import { cleanEnvironment, median } from './measure.mjs';

const COMMITS = 5000;
const FILES = 400;
const RUNS = 3;

function sourceAt(number) {
  const lines = Array.from({ length: 30 }, (_, line) => `export const value${line} = ${line};`);
  lines[number % 30] = `export const changed = ${number};`;
  return `${number % 7 === 0 ? '// @ts-ignore\n' : ''}${lines.join('\n')}\n`;
}

function testAt(number) {
  const checks = Array.from(
    { length: 3 + (number % 4) },
    (_, each) => `  expect(run(${each})).toBe(${number});`,
  );
  return `it('works', () => {\n${checks.join('\n')}\n});\n`;
}

/** Every commit edits a source file and its test, and some are fixes or reverts. */
function commitAt(number) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const verb = number % 5 === 0 ? 'Fix' : 'Extend';
  const subject =
    number % 200 === 199 ? `Revert "Extend part ${number - 1}"` : `${verb} part ${number}`;
  return [
    `commit refs/heads/main\ncommitter Bench <bench@example.test> ${1.5e9 + number * 600} +0000\n`,
    data(subject),
    `M 644 inline src/part-${number % FILES}.ts\n${data(sourceAt(number))}`,
    `M 644 inline test/part-${number % FILES}.test.ts\n${data(testAt(number))}`,
  ].join('');
}

async function measure(context, commits) {
  const env = cleanEnvironment({ HOME: context.scratch });
  const repo = join(context.scratch, `repository-${commits}`);
  const input = Array.from({ length: commits }, (_, number) => commitAt(number)).join('');
  execFileSync('git', ['init', '--quiet', '--bare', '--initial-branch=main', repo], { env });
  execFileSync('git', ['-C', repo, 'fast-import', '--quiet'], { env, input });
  const runs = [];
  while (runs.length < RUNS) {
    runs.push(await coldDigest(context, repo, env));
  }
  return {
    ms: median(runs.map((each) => each.milliseconds)),
    MiB: median(runs.map((each) => each.mebibytes)),
  };
}

export async function historyScale(context) {
  const small = await measure(context, COMMITS);
  const large = await measure(context, COMMITS * 10);
  const result = (what, unit, target) => ({
    name: `Cold index of ${COMMITS * 10} commits against ${COMMITS}, ${what}`,
    ...{ target, unit, ratio: large[unit] / small[unit] },
    ...{ subject: large[unit], baseline: small[unit] },
  });
  return [result('time', 'ms', 12), result('memory', 'MiB', 2)];
}
