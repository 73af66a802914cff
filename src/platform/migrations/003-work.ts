import { type Kysely, sql } from 'kysely';
import { isShared } from '../engine.js';

// Every statement is valid in both SQLite and PostgreSQL.
const STATEMENTS = [
  sql`create table work_items (
    id text primary key,
    kind text not null,
    owner text not null,
    repository_id text not null references repositories (id),
    workflow_id text not null references work_items (id),
    task_id text references work_items (id),
    status text not null,
    urgency integer not null,
    place text not null,
    estimate_ratio real,
    erasable_since text,
    body text not null
  )`,
  sql`create index work_by_repository on work_items (repository_id, kind, status, urgency, place)`,
  sql`create index work_by_workflow on work_items (workflow_id, kind, status, urgency, place)`,
  sql`create index work_by_task on work_items (task_id) where task_id is not null`,
  sql`create index work_by_age on work_items (owner, erasable_since) where erasable_since is not null`,
  sql`create table work_links (
    item_id text not null references work_items (id) on delete cascade,
    kind text not null,
    value text not null,
    primary key (item_id, kind, value)
  )`,
  sql`create index links_by_value on work_links (kind, value)`,
  sql`create table work_counts (
    workflow_id text not null references work_items (id),
    kind text not null,
    status text not null,
    repository_id text not null references repositories (id),
    amount integer not null,
    primary key (workflow_id, kind, status)
  )`,
  sql`create index counts_by_repository on work_counts (repository_id)`,
  sql`create table work_events (
    repository_id text not null references repositories (id),
    sequence text not null,
    owner text not null,
    item_id text not null,
    type text not null,
    occurred_at text not null,
    primary key (repository_id, sequence)
  )`,
  sql`create index events_by_time on work_events (owner, occurred_at)`,
  sql`create table preferences (
    owner text not null,
    name text not null,
    value text not null,
    primary key (owner, name)
  )`,
  sql`create table reminders (
    owner text not null,
    session_id text not null,
    item_id text not null,
    given_at text not null,
    primary key (owner, session_id, item_id)
  )`,
];

// The index is keyed by number, and an implicit rowid changes on VACUUM.
const SQLITE_SEARCH = [
  sql`create table work_search_keys (
    key integer primary key,
    item_id text not null unique references work_items (id) on delete cascade
  )`,
  sql`create virtual table work_search using fts5 (
    title, gist, detail, content = '', contentless_delete = 1, tokenize = 'porter ascii'
  )`,
];

// With fast updates, every search would also read through the latest writes one by one.
const POSTGRES_SEARCH = [
  sql`create table work_search (
    item_id text primary key references work_items (id) on delete cascade,
    terms tsvector not null
  )`,
  sql`create index work_by_terms on work_search using gin (terms) with (fastupdate = off)`,
];

export async function createWork<Schema>(database: Kysely<Schema>): Promise<void> {
  const search = isShared(database) ? POSTGRES_SEARCH : SQLITE_SEARCH;
  for (const statement of [...STATEMENTS, ...search]) {
    await statement.execute(database);
  }
}
