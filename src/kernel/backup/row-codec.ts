import {
  COPIED_TABLES,
  type CopiedTable,
  jsonColumn,
  optionalJsonColumn,
  type Row,
} from './record-types.js';

/**
 * Turns a row into a record and back. A record says null for this machine's id, so that a restored
 * home takes over the repositories' paths and still has an id of its own.
 */
export class RowCodec {
  constructor(private readonly machineId: string) {}

  toRecord(table: CopiedTable, row: Row): Row {
    const record = withJsonColumns(table, row, (text) => JSON.parse(text as string));
    return row.machine_id === this.machineId ? { ...record, machine_id: null } : record;
  }

  toRow(table: CopiedTable, record: Row): Row {
    const row = withJsonColumns(table, record, (value) => JSON.stringify(value));
    return record.machine_id === null ? { ...row, machine_id: this.machineId } : row;
  }
}

/** In the layout's order, which unlike a driver's is the same in every database. */
function withJsonColumns(table: CopiedTable, row: Row, convert: (value: unknown) => unknown): Row {
  const cells = Object.entries(COPIED_TABLES[table].columns).map(([name, schema]) => {
    const isJson = schema === jsonColumn || schema === optionalJsonColumn;
    return [name, isJson && row[name] !== null ? convert(row[name]) : row[name]] as const;
  });
  return Object.fromEntries(cells);
}
