import { sql } from 'kysely';
import type { Queries } from '../../../platform/database.js';
import type { WorkItem } from '../items.js';
import { conditionOf, fromRow, type ItemFilter, type Range } from '../records/list-store.js';
import { documentOf, type Phrase } from './terms.js';

export interface Search {
  readonly phrases: readonly Phrase[];
  readonly need: 'all' | 'any';
}

/** All that is particular to SQLite's full-text search. */
export class SearchStore {
  constructor(private readonly database: Queries) {}

  async index(item: WorkItem): Promise<void> {
    const { title, gist, detail } = documentOf(item);
    await sql`insert or ignore into work_search_keys (item_id) values (${item.id})`.execute(
      this.database,
    );
    await sql`insert or replace into work_search (rowid, title, gist, detail)
      select key, ${title}, ${gist}, ${detail} from work_search_keys where item_id = ${item.id}`.execute(
      this.database,
    );
  }

  async forget(id: string): Promise<void> {
    await sql`delete from work_search
      where rowid = (select key from work_search_keys where item_id = ${id})`.execute(
      this.database,
    );
  }

  /** The best first, and a superseded decision after all else. */
  async find(
    search: Search,
    filter: ItemFilter,
    { limit, offset = 0 }: Range,
  ): Promise<{ items: WorkItem[]; total: number }> {
    // A cross join fixes the order, so that the cost follows the matches and not the repository.
    const matches = sql<{ item_id: string; score: number }>`(
      select item_id, bm25(work_search, 10, 4, 1) score
      from work_search cross join work_search_keys on key = work_search.rowid
      where work_search match ${toQuery(search)} limit -1)`;
    const rows = await this.database
      .selectFrom(matches.as('matches'))
      .crossJoin('work_items')
      .select(['id', sql<number>`count(*) over ()`.as('total')])
      .whereRef('id', '=', 'matches.item_id')
      .where((row) => conditionOf(row, filter))
      .orderBy(sql`status = 'superseded'`)
      .orderBy('score')
      .orderBy('place')
      .orderBy('id')
      .limit(limit)
      .offset(offset)
      .execute();
    const ids = rows.map(({ id }) => id);
    const found = this.database.selectFrom('work_items').select('body').where('id', 'in', ids);
    const items = (await found.execute()).map(fromRow);
    return {
      items: items.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)),
      total: rows[0]?.total ?? 0,
    };
  }
}

/** Terms hold only letters, digits and marks, so none can end its quotes. */
function toQuery({ phrases, need }: Search): string {
  return phrases
    .map(({ terms, isPrefix }) => `"${terms.join(' ')}"${isPrefix ? '*' : ''}`)
    .join(need === 'all' ? ' AND ' : ' OR ');
}
