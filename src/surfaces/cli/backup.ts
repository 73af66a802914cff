import { setImmediate } from 'node:timers/promises';
import { type Command, Option } from 'commander';
import { exportRecords, importRecords } from '../../kernel/backup/operations.js';
import type { Pipes } from '../../kernel/caller.js';
import { DevLogError, messageOf } from '../../platform/errors.js';
import { jsonFlag } from './flags.js';
import type { Session } from './session.js';

const STANDARD_STREAM = '-';

export function addExport(parent: Command, session: Session): void {
  parent
    .command('export')
    .description('write every record and the settings as JSON Lines, without secrets')
    .argument('[file]', 'where to write them (default: stdout)')
    .option('--force', 'replace the file if it exists')
    .addOption(jsonFlag())
    .action(async (file: string | undefined, { force }: { force?: boolean }) => {
      if (file === undefined && process.stdout.isTTY) {
        const fix = 'Name a file: devlog export devlog.jsonl';
        throw new DevLogError('INVALID_INPUT', 'The export would fill this terminal.', fix);
      }
      await (file === undefined || file === STANDARD_STREAM
        ? exportToStdout(session)
        : session.report(exportRecords, { file, overwrite: force }));
    });
}

/** Answers with the command, to which the importers of other tools' data are added. */
export function addImport(parent: Command, session: Session): Command {
  return parent
    .command('import')
    .description("restore an export, or bring in another tool's data")
    .argument('[file]', 'what `devlog export` wrote, or - for stdin')
    .addOption(new Option('--dry-run', 'check and count, and change nothing'))
    .addOption(jsonFlag())
    .hook('preSubcommand', handFlagsDown)
    .action(
      async (file: string | undefined, { dryRun }: { dryRun?: boolean }, command: Command) => {
        if (file === undefined) {
          command.help({ error: true });
        }
        const input = { file: file === STANDARD_STREAM ? undefined : file, dryRun };
        await session.report(importRecords, input, { pipes: pipesOf(session) });
      },
    );
}

/** Commander gives a flag to the first command that knows it, so a subcommand would miss --dry-run. */
function handFlagsDown(command: Command, subcommand: Command): void {
  for (const [name, value] of Object.entries(command.opts())) {
    subcommand.setOptionValue(name, value);
  }
}

async function exportToStdout(session: Session): Promise<void> {
  // Other commands outlive their reader. A backup on a full disk must not look like a success.
  const failures: unknown[] = [];
  process.stdout.once('error', (error) => failures.push(error));
  const exported = await session.run(exportRecords, {}, { pipes: pipesOf(session) });
  await new Promise((flushed) => session.program.stdout.write('', flushed));
  await setImmediate();
  if (failures.length > 0) {
    const message = `The export is incomplete: ${messageOf(failures[0])}`;
    throw new DevLogError('STORAGE_ERROR', message, 'Make room for it, or name another file.');
  }
  session.tell(exportRecords.render(exported));
}

function pipesOf({ program }: Session): Pipes {
  return { output: program.stdout, readInput: () => process.stdin.setEncoding('utf8') };
}
