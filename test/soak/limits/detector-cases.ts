import { type Attempt, type Bench, type Case, MEBIBYTE } from './case.js';

export const SUPPRESSION = '// @ts-ignore';

let repositories = 0;

export function newRepository({ world }: Bench) {
  repositories += 1;
  const repository = world.repository(`history-${repositories}`);
  repository.commit('First');
  return repository;
}

/** Asks about a file with one suppression, which is `found` at the limit or else past it. */
function detecting(bench: Bench, tool: string, text: string, found = 1) {
  const repository = newRepository(bench);
  const repo = repository.path;
  bench.world.write(`${repo}/app.ts`, text);
  if (tool !== 'check_changes') {
    repository.commit('Add the app', { files: {} });
  }
  const filter = tool === 'query_history' ? { suppress: true } : {};
  return {
    repo,
    send: () => bench.server.call(tool, { repo, ...filter }),
    isWhole: ({ total }) => total === found,
    isBounded: ({ total }) => total === 1 - found,
  };
}

/** Ordinary lines of code, to the byte, with the suppression at the very end. */
function sourceOf(bytes: number): string {
  const last = `\n${SUPPRESSION}\nrun();\n`;
  return ''.padEnd(bytes - last.length, 'const value = compute(first, second);\n') + last;
}

function blobCase(what: string, tool: string, reportingTool = tool): Case {
  function prepare(bench: Bench, mebibytes: number): Attempt {
    const { repo, ...attempt } = detecting(bench, tool, sourceOf(mebibytes * MEBIBYTE));
    async function isBounded(answer) {
      const { skippedCount, skipped } = await bench.server.must(reportingTool, { repo });
      const [{ path, reason }] = skipped;
      const isReported = skippedCount === 1 && path === 'app.ts' && reason === 'too large';
      return isReported && attempt.isBounded(answer);
    }
    return { ...attempt, isBounded };
  }
  return { what, limit: 4, unit: 'MiB', far: 300, prepare };
}

function auditCase(what: string, limit: number, far: number, textOf, found = 1): Case {
  const prepare = (bench: Bench, size: number) =>
    detecting(bench, 'audit_suppressions', textOf(size), found);
  return { what, limit, unit: 'bytes', far, prepare };
}

const SHORT_LINES = 'run();\n'.repeat(10);
const SKIP = "it.skip('a', f);";

export const DETECTOR_CASES: Case[] = [
  blobCase('A file on disk, past which it is skipped', 'check_changes'),
  blobCase('A blob at HEAD, likewise', 'audit_suppressions'),
  blobCase('A blob in a commit, likewise', 'query_history', 'get_history_digest'),
  auditCase('A file of few lines, past which it is minified', 19_999, 4 * MEBIBYTE, (bytes) =>
    `${SUPPRESSION}\n`.padEnd(bytes, 'run();'),
  ),
  auditCase(
    'A line, past which its code is not read',
    1000,
    4_000_000,
    (bytes) => `${SHORT_LINES}${SKIP.padStart(bytes, ' ;')}\n`,
  ),
  auditCase(
    'A header, past which it is no sign of a generator',
    400,
    4_000_000,
    (bytes) => `${'\n// @generated'.padStart(bytes, SHORT_LINES)}\n${SUPPRESSION}\nrun();\n`,
    0,
  ),
];
