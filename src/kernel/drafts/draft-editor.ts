import * as z from 'zod';
import { DevLogError } from '../../platform/errors.js';
import { inject, injectable } from '../../platform/injection.js';
import { describeIssues, explainIssue } from '../../platform/schema-issues.js';
import { clip } from '../../platform/text.js';
import { evidenceById } from '../capture/activity.js';
import { NOTE_LENGTH, Notes } from '../capture/notes.js';
import { headingOf, tagOf, tagOfAction, writeDraftFile } from './draft-file.js';
import { assertLatest, type DraftHistory } from './draft-history.js';
import { type Content, contentInput, DRAFT_LIMITS, itemInput, type ItemInput } from './draft.js';
import { Drafts } from './drafts.js';
import { repositoryOf } from './evidence-rules.js';
import {
  type DraftFile,
  type FileItem,
  invalidDraftFile,
  parseDraftFile,
} from './parse-draft-file.js';
import { followSummary } from './proposal/catch-up.js';

/** An item that a person has typed may have no evidence yet. */
const editedSchema = contentInput.pick({ summary: true, nextActions: true }).extend({
  workItems: z
    .array(itemInput.extend({ sourceEventIds: z.array(z.string()) }))
    .min(1)
    .max(DRAFT_LIMITS.items),
});

type Edited = z.infer<typeof editedSchema>;

/** Saves a draft file that a person has edited as the next version. */
@injectable()
export class DraftEditor {
  constructor(
    @inject(Drafts) private readonly drafts: Drafts,
    @inject(Notes) private readonly notes: Notes,
  ) {}

  async apply(draftId: string, expectedVersion: number, text: string): Promise<DraftHistory> {
    const history = await this.drafts.get(draftId);
    assertLatest(history, expectedVersion);
    const { content, source, status } = history.latest;
    const edited = readEdits(parseDraftFile(text), history);
    const unedited = readEdits(parseDraftFile(writeDraftFile(history.workDate, content)), history);
    if (JSON.stringify(edited) === JSON.stringify(unedited)) {
      return history;
    }

    const items: ItemInput[] = [];
    for (const item of edited.workItems) {
      items.push(item.sourceEventIds.length > 0 ? item : await this.asNote(item, history.workDate));
    }
    const activity = await this.drafts.activityOf(history, source.scope, { verify: false });
    const events = evidenceById(activity);
    const workItems = items.map((item) => {
      const cited = item.sourceEventIds.flatMap((id) => events.get(id) ?? []);
      return { ...item, repositoryId: repositoryOf(cited) };
    });
    const isUntouched = edited.summary === unedited.summary;
    const summary = isUntouched
      ? followSummary(history.latest, workItems, activity)
      : edited.summary;
    const change = { ...edited, summary, workItems, draftId, expectedVersion };
    return status === 'APPROVED' ? this.drafts.amend(change) : this.drafts.update(change);
  }

  /** Every item needs evidence, and a person's word for their own work is a note. */
  private async asNote(item: ItemInput, workDate: string): Promise<ItemInput> {
    const text = clip(`${item.title}\n${item.details}`.trim(), NOTE_LENGTH);
    const note = await this.notes.record(text, workDate, item.repositoryId);
    return { ...item, sourceEventIds: [note.eventId] };
  }
}

function readEdits(file: DraftFile, { workDate, latest, versions }: DraftHistory): Edited {
  if (file.heading && file.heading.text !== workDate) {
    const reason = `the heading is "${clip(file.heading.text, 40)}", and this draft is for ${workDate}.`;
    throw invalidDraftFile(
      file.heading.line,
      reason,
      'Put the date back, or name that day with --date.',
    );
  }
  // A file may have been written from any version, as after a conflict.
  const contents = versions.map((version) => version.content);
  const evidenceByTag = new Map(
    contents.flatMap((each) => each.workItems).map((item) => [tagOf(item), item.sourceEventIds]),
  );
  const actionsByTag = new Map(
    contents.flatMap((each) => each.nextActions).map((action) => [tagOfAction(action), action]),
  );
  const written = {
    summary: file.summary,
    workItems: file.items.map((item) => readItem(item, evidenceByTag, latest.content)),
    nextActions: file.actions.map(({ text, tags }) => ({
      ...actionsByTag.get(tags.at(-1) ?? ''),
      text,
    })),
  };
  const result = editedSchema.safeParse(written, { error: explainIssue });
  if (!result.success) {
    const fix = 'A draft needs a summary under the date, and at least one "### Title" item.';
    throw new DevLogError('INVALID_DRAFT_FILE', describeIssues(result.error.issues), fix);
  }
  return result.data;
}

function readItem(
  { line, text, tags, details, section }: FileItem,
  evidenceByTag: ReadonlyMap<string, readonly string[]>,
  { repositories }: Content,
): ItemInput {
  const unknownTag = tags.find((tag) => !evidenceByTag.has(tag));
  if (unknownTag !== undefined) {
    const fix = 'Put the original tag back, or remove it to store the item as a note.';
    throw invalidDraftFile(line, `{${unknownTag}} is not a tag of this draft.`, fix);
  }
  const repository = repositories.find(
    ({ name }) => headingOf(name).toLowerCase() === section.toLowerCase(),
  );
  const sourceEventIds = tags.flatMap((tag) => evidenceByTag.get(tag) ?? []);
  return { repositoryId: repository?.id ?? null, title: text, details, sourceEventIds };
}
