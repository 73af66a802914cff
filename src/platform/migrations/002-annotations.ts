import { type Kysely, sql } from 'kysely';

// Every statement is valid in both SQLite and PostgreSQL.
const STATEMENTS = [
  sql`create table annotations (
    id text primary key,
    owner text not null,
    repository_id text not null references repositories (id),
    sha text not null,
    why text not null,
    author text not null,
    created_at text not null
  )`,
  sql`create index annotations_by_commit on annotations (sha)`,
  sql`create index annotations_by_time on annotations (created_at)`,
];

export async function createAnnotations<Schema>(database: Kysely<Schema>): Promise<void> {
  for (const statement of STATEMENTS) {
    await statement.execute(database);
  }
}
