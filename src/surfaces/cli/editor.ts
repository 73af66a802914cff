import { spawnSync } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { applyDraftFile, findDraft } from '../../kernel/drafts/day-operations.js';
import type { Draft } from '../../kernel/drafts/draft.js';
import { DevLogError, toDevLogError } from '../../platform/errors.js';
import { readTypedFile, replaceFile } from '../../platform/files.js';
import { shellQuote } from '../../platform/text.js';
import type { Session } from './session.js';
import { confirmInTerminal, hasTerminal } from './terminal.js';

export async function applyFile(session: Session, draft: Draft, path: string): Promise<Draft> {
  const file = await readTypedFile(path, { code: 'INVALID_DRAFT_FILE', maximumMebibytes: 8 });
  if (file === undefined) {
    throw new DevLogError('INVALID_INPUT', `There is no file ${path}.`, 'Check the path.');
  }
  const input = { draftId: draft.draftId, expectedVersion: draft.version, file };
  return (await session.run(applyDraftFile, input)).draft;
}

/** Whatever goes wrong after the editor has opened, the file is kept and its place is given. */
export async function editInEditor(session: Session, date: string | undefined): Promise<Draft> {
  const { draft, file } = await session.run(findDraft, { date });
  const editor = chooseEditor(session);
  const name = `${draft.workDate}-${crypto.randomUUID().slice(0, 8)}.md`;
  const path = join(session.environment.dataDirectory, 'edits', name);
  await replaceFile(path, file);
  for (;;) {
    try {
      openEditor(editor, path);
      const edited = await applyFile(session, draft, path);
      await rm(path, { force: true });
      return edited;
    } catch (error) {
      const { code, message, fix } = toDevLogError(error);
      const isMendable = code === 'INVALID_DRAFT_FILE' && hasTerminal();
      if (!isMendable || !(await confirmInTerminal(`${message}\nFix: ${fix}`, 'Edit it again?'))) {
        const resume = `devlog draft edit --date ${draft.workDate} --file ${shellQuote(path)}`;
        throw DevLogError.from({ code, message, fix: `${fix} Your text is kept, for: ${resume}` });
      }
    }
  }
}

function chooseEditor({ environment: { variables } }: Session): string {
  const editor = [variables.VISUAL, variables.EDITOR].find((each) => each?.trim());
  if (editor === undefined && !hasTerminal()) {
    const message = 'There is no terminal, and EDITOR is not set.';
    const fix =
      'Set EDITOR, or edit the output of `devlog draft show --markdown` and pass it as --file.';
    throw new DevLogError('EDITOR_FAILED', message, fix);
  }
  return editor ?? 'vi';
}

/** As git does, the setting is a shell command, so that `code --wait` works. */
function openEditor(editor: string, path: string): void {
  const { status } = spawnSync('sh', ['-c', `${editor} "$1"`, 'sh', path], {
    stdio: ['inherit', process.stderr, 'inherit'],
  });
  if (status !== 0) {
    const fix = 'If you did not mean to cancel, check VISUAL and EDITOR.';
    throw new DevLogError(
      'EDITOR_FAILED',
      `The editor, ${editor}, did not finish, so nothing was saved.`,
      fix,
    );
  }
}
