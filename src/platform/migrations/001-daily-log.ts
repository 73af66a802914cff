import { type Kysely, sql } from 'kysely';

// Every statement is valid in both SQLite and PostgreSQL.
const STATEMENTS = [
  sql`create table repositories (
    id text primary key,
    name text not null,
    url text
  )`,
  sql`create table repository_aliases (
    kind text not null,
    value text not null,
    repository_id text not null references repositories (id),
    primary key (kind, value, repository_id)
  )`,
  sql`create index aliases_by_repository on repository_aliases (repository_id)`,
  sql`create table repository_locations (
    machine_id text not null,
    git_directory text not null,
    path text not null,
    repository_id text not null references repositories (id),
    registered integer not null,
    hook_path text,
    primary key (machine_id, git_directory)
  )`,
  sql`create table evidence (
    owner text not null,
    id text not null,
    kind text not null,
    repository_id text references repositories (id),
    occurred_at text not null,
    work_date text,
    body text not null,
    primary key (owner, id)
  )`,
  sql`create index evidence_by_time on evidence (owner, kind, repository_id, occurred_at)`,
  sql`create index evidence_by_date on evidence (owner, kind, work_date)`,
  sql`create table drafts (
    id text primary key,
    owner text not null,
    work_date text not null,
    timezone text not null,
    created_at text not null,
    unique (owner, work_date, timezone)
  )`,
  sql`create table draft_versions (
    draft_id text not null references drafts (id),
    version integer not null,
    status text not null,
    content text not null,
    source text not null,
    approval text,
    updated_at text not null,
    primary key (draft_id, version)
  )`,
  sql`create table consents (
    id text primary key,
    owner text not null,
    subject text not null,
    method text not null,
    granted_at text not null
  )`,
  sql`create index consents_by_subject on consents (owner, subject)`,
  sql`create table challenges (
    id text primary key,
    owner text not null,
    subject text not null,
    code text not null,
    expires_at text not null
  )`,
  sql`create table plans (
    owner text not null,
    fingerprint text not null,
    draft_id text not null references drafts (id),
    body text not null,
    created_at text not null,
    primary key (owner, fingerprint)
  )`,
  sql`create table deliveries (
    owner text not null,
    destination text not null,
    work_date text not null,
    timezone text not null,
    item_key text not null,
    draft_id text not null references drafts (id),
    target text not null,
    state text not null,
    body text not null,
    sequence integer not null,
    updated_at text not null,
    primary key (owner, destination, work_date, timezone, item_key)
  )`,
  sql`create index deliveries_by_draft on deliveries (draft_id)`,
];

export async function createDailyLog<Schema>(database: Kysely<Schema>): Promise<void> {
  for (const statement of STATEMENTS) {
    await statement.execute(database);
  }
}
