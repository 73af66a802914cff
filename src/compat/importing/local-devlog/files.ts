import { join } from 'node:path';
import * as z from 'zod';
import { DRAFT_LIMITS, draftStatusSchema } from '../../../kernel/drafts/draft.js';
import { hashField, lineField, pathField, textField } from '../../../kernel/fields.js';
import {
  configSchema as ownConfigSchema,
  timezoneSchema,
} from '../../../platform/config/config-schema.js';
import { exists } from '../../../platform/files.js';
import { instantField, invalidSource, parseJson, readSource, shaField } from '../source-files.js';

const FOLDER_FIX = "Name the folder that holds Local DevLog's config.json and events.json.";

const version = z.literal(1, 'Only version 1 can be imported');
const workDate = z.iso.date();
const word = z.string().min(1).max(1000);

const configSchema = z.object({
  version,
  timezone: timezoneSchema.default('Asia/Seoul'),
  repositories: z
    .array(z.object({ id: hashField, path: pathField, hookPath: pathField, hookHash: hashField }))
    .default([]),
  calendar: z.object({ identifier: word.trim() }).nullish(),
});

const eventSchema = z.object({
  id: hashField,
  repositoryId: hashField,
  repositoryPath: pathField,
  remoteName: z.string(),
  remoteUrl: z.string(),
  localRef: z.string(),
  localSha: shaField,
  remoteRef: z.string(),
  remoteSha: shaField,
  recordedAt: instantField,
  commits: z.array(z.object({ sha: shaField, subject: z.string(), authorName: z.string() })),
  commitsTruncated: z.boolean(),
});

const revisionSchema = z
  .object({
    version: z.int(),
    status: draftStatusSchema,
    summary: textField(DRAFT_LIMITS.summary),
    workItems: z
      .array(
        z.object({
          repositoryId: hashField,
          title: lineField(DRAFT_LIMITS.title),
          details: textField(DRAFT_LIMITS.details),
          sourceEventIds: z.array(hashField),
          verificationStatus: z.enum(['REMOTE_MATCH', 'UNCONFIRMED']),
        }),
      )
      .min(1),
    nextActions: z.array(lineField(DRAFT_LIMITS.nextAction)),
    sourceFingerprint: hashField,
    createdAt: instantField,
    updatedAt: instantField,
    approvedAt: instantField.nullable(),
    approvalMethod: z.enum(['MCP_ELICITATION', 'EXPLICIT_CONFIRMATION_FALLBACK']).nullable(),
    approvalWarnings: z.array(z.string()),
  })
  .refine(
    ({ status, approvedAt, approvalMethod }) =>
      (status === 'APPROVED') === (approvedAt !== null && approvalMethod !== null),
    'An approved version, and no other, has approvedAt and approvalMethod',
  );

const draftSchema = z.object({
  draftId: z.guid(),
  workDate,
  timezone: timezoneSchema,
  revisions: z
    .array(revisionSchema)
    .min(1)
    .refine(
      (revisions) => revisions.every((revision, index) => revision.version === index + 1),
      'Expected versions that count up from 1',
    ),
});

const publication = { draftId: z.guid(), draftVersion: z.int(), updatedAt: instantField };

const notionSchema = z.object({
  ...publication,
  workDate: workDate.optional(),
  items: z.array(
    z.object({
      localId: word,
      kind: z.enum(['WORK_LOG', 'TASK']),
      sourceIndex: z.int().min(0),
      externalId: word.optional(),
    }),
  ),
});

const calendarSchema = z.object({
  ...publication,
  workDate,
  localId: word,
  eventIdentifier: word.optional(),
});

export type OldConfig = z.infer<typeof configSchema>;
export type OldEvent = z.infer<typeof eventSchema>;
export type OldRevision = z.infer<typeof revisionSchema>;
export type OldDraft = z.infer<typeof draftSchema>;

export interface OldData {
  readonly config?: OldConfig;
  readonly events: readonly OldEvent[];
  readonly drafts: readonly OldDraft[];
  readonly notion: readonly z.infer<typeof notionSchema>[];
  readonly calendar: readonly z.infer<typeof calendarSchema>[];
}

/** Each file is written when it first has something to hold, so any may be absent, but not all. */
export async function readOldData(directory: string): Promise<OldData> {
  async function read<Value>(name: string, schema: z.ZodType<Value>): Promise<Value | undefined> {
    const path = join(directory, name);
    const text = await readSource(path);
    return text === undefined ? undefined : parseJson(text, schema, path);
  }
  async function records<Value>(
    name: string,
    schema: z.ZodType<Value>,
  ): Promise<Value[] | undefined> {
    return (await read(name, z.object({ version, records: z.array(schema) })))?.records;
  }
  const keys = Object.keys((await read('config.json', z.looseObject({}))) ?? {});
  if (keys.some(isDevLogsKey) || (await exists(join(directory, 'identity.json')))) {
    throw invalidSource(`${directory} is DevLog's own folder, not Local DevLog's.`, FOLDER_FIX);
  }
  const config = await read('config.json', configSchema);
  const events = await read('events.json', z.object({ version, events: z.array(eventSchema) }));
  const drafts = await records('drafts.json', draftSchema);
  const notion = await records('notion-publications.json', notionSchema);
  const calendar = await records('calendar-publications.json', calendarSchema);
  // A version and a time zone alone could be either program's config.
  if (!keys.includes('repositories') && (events ?? drafts ?? notion ?? calendar) === undefined) {
    throw invalidSource(`${directory} has no data of Local DevLog.`, FOLDER_FIX);
  }
  return {
    config,
    events: events?.events ?? [],
    drafts: drafts ?? [],
    notion: notion ?? [],
    calendar: calendar ?? [],
  };
}

function isDevLogsKey(key: string): boolean {
  return Object.hasOwn(ownConfigSchema.shape, key) && !Object.hasOwn(configSchema.shape, key);
}
