import { problemOf, useCall } from '../call.js';
import type { Saved } from '../tools.js';
import { type Action, useAction } from '../use-action.js';
import { toSend } from './edits.js';
import type { Editing } from './use-edits.js';

/** Each means that the draft has moved on since it was read. */
const OVERTAKEN = ['VERSION_CONFLICT', 'DRAFT_APPROVED', 'DRAFT_NOT_APPROVED', 'DRAFT_REJECTED'];

export interface DraftActions extends Omit<Action, 'run'> {
  readonly save: () => void;
  readonly reject: () => void;
  readonly reopen: () => void;
  readonly amend: () => void;
  readonly approve: (confirmation?: string) => void;
}

export function useDraftActions(
  { draft }: Saved,
  { edits, settle }: Editing,
  onSaved: (saved: Saved) => void,
): DraftActions {
  const call = useCall();
  const { run, ...state } = useAction();
  const { draftId, version } = draft;
  const seen = { draftId, expectedVersion: version };

  async function write(send: () => Promise<Saved>): Promise<void> {
    try {
      onSaved(await send());
    } catch (error) {
      if (!OVERTAKEN.includes(problemOf(error).code)) {
        throw error;
      }
      onSaved(await call('get_daily_draft', { draftId }));
      // With edits in hand, the conflict notice says more than the error would.
      if (edits === undefined) {
        throw error;
      }
    }
  }
  async function save(): Promise<Saved> {
    const input = { ...seen, ...toSend(edits?.changes ?? {}) };
    const saved = await (draft.status === 'APPROVED'
      ? call('amend_daily_draft', input)
      : call('update_daily_draft', { ...input, status: 'PENDING' }));
    if (edits) {
      settle(edits, saved.draft);
    }
    return saved;
  }
  const act = (send: () => Promise<Saved>): void => run(() => write(send));
  return {
    ...state,
    save: () => act(save),
    reject: () => act(() => call('update_daily_draft', { ...seen, status: 'REJECTED' })),
    reopen: () => act(() => call('update_daily_draft', { ...seen, status: 'PENDING' })),
    amend: () => act(() => call('amend_daily_draft', seen)),
    approve: (confirmation) =>
      act(() => call('approve_daily_draft', { draftId, version, confirmation })),
  };
}
