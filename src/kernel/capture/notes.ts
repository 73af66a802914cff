import { Clock } from '../../platform/clock.js';
import { Settings } from '../../platform/config/settings.js';
import { DevLogError } from '../../platform/errors.js';
import { hashOf } from '../../platform/hash.js';
import { inject, injectable } from '../../platform/injection.js';
import type { ActivitySource, Reading } from './activity-source.js';
import { covers, type DayEvidence, type Note } from './activity.js';
import { EvidenceStore, type Shelf, type StoredEvidence } from './evidence-store.js';
import { Repositories } from './repositories/repositories.js';
import { referenceTo, type RepositoryRecord } from './repositories/repository.js';
import { type Day, parseDate, workDateOf } from './work-date.js';

export const NOTE_LENGTH = 10_000;
const MAXIMUM_NOTES_A_DAY = 1000;

type NoteRecord = StoredEvidence<{ readonly text: string }>;

export function notesOf(owner: string): Shelf<NoteRecord['body']> {
  return { owner, kind: 'note' };
}

/** Work that git cannot see. */
@injectable()
export class Notes implements ActivitySource {
  constructor(
    @inject(EvidenceStore) private readonly store: EvidenceStore,
    @inject(Repositories) private readonly repositories: Repositories,
    @inject(Settings) private readonly settings: Settings,
    @inject(Clock) private readonly clock: Clock,
  ) {}

  async add(input: { text: string; date?: string; repo?: string }): Promise<Note> {
    const today = workDateOf(this.clock.now().getTime(), await this.settings.current());
    const date = parseDate(input.date ?? today, today);
    const location = input.repo ? await this.repositories.locate(input.repo) : undefined;
    return this.record(input.text, date, location?.repositoryId ?? null);
  }

  /** The same words on the same day are one note, so a caller may safely try again. */
  async record(text: string, workDate: string, repositoryId: string | null): Promise<Note> {
    const { owner } = await this.settings.current();
    const id = hashOf(['note', workDate, repositoryId, text]);
    const fresh = {
      id,
      repositoryId,
      workDate,
      occurredAt: this.clock.timestamp(),
      body: { text },
    };
    const record = await this.store.atomically(async (store) => {
      const notes = await store.onDate(notesOf(owner), workDate);
      const earlier = notes.find((note) => note.id === id);
      if (!earlier && notes.length >= MAXIMUM_NOTES_A_DAY) {
        const message = `${workDate} has reached the limit of ${MAXIMUM_NOTES_A_DAY} notes a day.`;
        throw new DevLogError('LIMIT_EXCEEDED', message, 'Write the rest into the draft.');
      }
      await store.save(notesOf(owner), [fresh]);
      return earlier ?? fresh;
    });
    return toNote(record, workDate, await this.repositories.all());
  }

  async collect(
    { date, lastDate }: Day,
    { settings, scope }: Reading,
  ): Promise<Partial<DayEvidence>> {
    const records = await this.store.onDate(notesOf(settings.owner), date, lastDate);
    const repositories = await this.repositories.all();
    const wanted = records.filter((record) => covers(scope, record.repositoryId));
    return { notes: wanted.map((record) => toNote(record, record.workDate ?? date, repositories)) };
  }

  async latestDate({ date }: Day, { settings, scope }: Reading): Promise<string | undefined> {
    const shelf = notesOf(settings.owner);
    return (await this.store.latestDated(shelf, date, (note) => covers(scope, note.repositoryId)))
      ?.workDate;
  }
}

function toNote(record: NoteRecord, date: string, repositories: readonly RepositoryRecord[]): Note {
  const repository = repositories.find(({ id }) => id === record.repositoryId);
  return {
    eventId: record.id,
    date,
    text: record.body.text,
    repository: repository ? referenceTo(repository) : null,
    createdAt: record.occurredAt,
  };
}
