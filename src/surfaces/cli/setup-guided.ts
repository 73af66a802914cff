import type { Command } from 'commander';
import { DevLogError } from '../../platform/errors.js';
import { suggestion } from '../../platform/schema-issues.js';
import type { Session } from './session.js';
import { hasTerminal } from './terminal.js';

/** Call it after the subcommands are added, or they would inherit its tolerance of extra words. */
export function addGuidedSetup(setup: Command, session: Session): void {
  setup
    .helpCommand(true)
    .allowExcessArguments()
    .action(async () => {
      assertBare(setup);
      if (!hasTerminal()) {
        throw new DevLogError(
          'INVALID_INPUT',
          'The guided setup asks questions, and there is no terminal to ask in.',
          'Run it in a terminal, or use its steps: devlog setup timezone ZONE, add PATH, notion, calendar and client NAME.',
        );
      }
      const { guide } = await import('./guide/guide.js');
      await guide(session);
    });
}

/** Commander would call a misspelt subcommand an argument too many, now that `setup` has an action. */
function assertBare(setup: Command): void {
  const [word] = setup.args;
  if (word !== undefined) {
    const names = setup.commands.map((command) => command.name());
    setup.error(`error: unknown command '${word}'.${suggestion(word, names)}`);
  }
}
