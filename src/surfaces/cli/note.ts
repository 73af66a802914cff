import type { Command } from 'commander';
import { addNote } from '../../kernel/capture/operations.js';
import { listDailyDrafts } from '../../kernel/drafts/draft-operations.js';
import { jsonFlag } from './flags.js';
import type { Session } from './session.js';

export function addNoteCommand(parent: Command, session: Session): void {
  parent
    .command('note')
    .description('add work that git cannot see')
    .argument('<text...>')
    .option('--date <date>', 'YYYY-MM-DD, a weekday or "yesterday" (default: today)')
    .option('--repo <path>', 'the repository that it is about')
    .addOption(jsonFlag())
    .action(async (words: string[], { date, repo }: { date?: string; repo?: string }) => {
      const { note } = await session.report(addNote, { text: words.join(' '), date, repo });
      await tellIfApproved(session, note.date);
    });
}

/** Nobody would think to look at a day again once it is out. */
async function tellIfApproved(session: Session, workDate: string): Promise<void> {
  const { drafts } = await session.run(listDailyDrafts, { workDate });
  if (drafts.some(({ status, amendsVersion }) => status === 'APPROVED' || amendsVersion)) {
    session.tell(
      `That day's log is already approved. To amend it: devlog today --date ${workDate}`,
    );
  }
}
