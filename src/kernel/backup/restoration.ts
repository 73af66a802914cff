import { DevLogError } from '../../platform/errors.js';
import type { Arrival, BackupStore } from './backup-store.js';
import { damagedLine } from './json-lines.js';
import type { TableRecord } from './parse-record.js';
import type { NumberedRecord } from './read-backup.js';
import { COPIED_TABLES, type ExportedTable, WORK_ITEMS } from './record-types.js';
import type { RowCodec } from './row-codec.js';

interface Tally {
  readonly added: Record<string, number>;
  alreadyHere: number;
}

export const EMPTY_HOME_FIX =
  'Import into an empty home: set DEVLOG_HOME to a new folder, or move this one aside.';

/** The records of one import, as they meet those that the home has. */
export class Restoration {
  readonly tally: Tally = { added: {}, alreadyHere: 0 };

  constructor(
    private readonly store: BackupStore,
    private readonly codec: RowCodec,
  ) {}

  async add({ line, record }: NumberedRecord): Promise<void> {
    if (record.type === 'settings') {
      throw damagedLine(line, 'The settings come a second time.');
    }
    const arrival = await this.save(record);
    if (arrival === 'orphan') {
      throw damagedLine(line, 'It refers to a record that no earlier line holds.');
    }
    if (arrival === 'different' && !yields(record.type)) {
      throw conflictAt(line, record);
    }
    if (arrival === 'added') {
      this.tally.added[record.type] = (this.tally.added[record.type] ?? 0) + 1;
    } else {
      this.tally.alreadyHere += 1;
    }
  }

  private save({ type, data }: TableRecord): Promise<Arrival> {
    return type === WORK_ITEMS
      ? this.store.addWorkItem(data)
      : this.store.addRow(type, this.codec.toRow(type, data));
  }
}

function yields(table: ExportedTable): boolean {
  return table !== WORK_ITEMS && 'yields' in COPIED_TABLES[table];
}

/** Choosing either side could lose a person's text, or the knowledge that a day was sent. */
function conflictAt(line: number, { type, data }: TableRecord): DevLogError {
  const name = 'work_date' in data ? data.work_date : data.id;
  const subject = typeof name === 'string' ? `${type}, ${name}` : type;
  return new DevLogError(
    'IMPORT_CONFLICT',
    `This home has another version of the record at line ${line} (${subject}). Nothing was imported.`,
    EMPTY_HOME_FIX,
  );
}
