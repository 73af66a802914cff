import { type Kysely, sql } from 'kysely';

const READERS = sql`create table repository_readers (
  owner text not null,
  machine_id text not null,
  repository_id text not null references repositories (id),
  primary key (owner, machine_id, repository_id)
)`;

export async function createRepositoryReaders<Schema>(database: Kysely<Schema>): Promise<void> {
  await READERS.execute(database);
}
