import { classifyPath } from '../detectors/index.js';
import type { IndexFile } from './index-file.js';

/** Gives each path its row. Use it within one transaction, since a rollback would take ids back. */
export function pathIds(file: IndexFile): (name: string) => number {
  const known = new Map<string, number>();
  return (name) => {
    const id =
      known.get(name) ??
      file.column<number>('select id value from paths where name = ?', name)[0] ??
      file.insert('insert into paths (name, class) values (?, ?)', name, classifyPath(name).class);
    known.set(name, id);
    return id;
  };
}
