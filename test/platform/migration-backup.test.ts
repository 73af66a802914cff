import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Kysely, sql } from 'kysely';
import { openStateDatabase } from '../../src/platform/database.js';
import { createDailyLog } from '../../src/platform/migrations/001-daily-log.js';
import { MIGRATIONS } from '../../src/platform/migrations/migrate.js';
import { durableSqliteDialect } from '../../src/platform/sqlite-dialect.js';
import { openSqliteToRead } from '../../src/platform/sqlite.js';
import { environmentOf, modeOf } from '../support/hosts.js';
import { afterTest } from '../support/temporary.js';
import { World } from '../support/world.js';

/** It stays open, as a running server's would, so its rows are still only in the log. */
async function firstSchema(world: World) {
  const database = new Kysely({ dialect: durableSqliteDialect(join(world.home, 'state.db')) });
  afterTest(() => database.destroy());
  await createDailyLog(database);
  await sql`create table migrations (version integer primary key)`.execute(database);
  await database.insertInto('migrations').values({ version: 1 }).execute();
  await database.insertInto('repositories').values({ id: 'a', name: 'api' }).execute();
}

function contentOf(path: string) {
  const connection = openSqliteToRead(path);
  afterTest(() => connection.close());
  return connection
    .prepare('select max(version) version, name from migrations, repositories')
    .get();
}

async function open(world: World) {
  await (await openStateDatabase(environmentOf(world))).destroy();
}

test('an older database is copied, whole and private, before it is migrated', async () => {
  const world = new World();
  await firstSchema(world);
  await open(world);
  await open(world);
  const copy = join(world.home, 'backups/state-schema-1.db');
  expect(readdirSync(join(world.home, 'backups'))).toEqual(['state-schema-1.db']);
  expect([contentOf(copy), modeOf(copy)]).toEqual([{ version: 1, name: 'api' }, 0o600]);
  expect(contentOf(join(world.home, 'state.db')).version).toBe(MIGRATIONS.length);
});

test('without a copy there is no migration, and a new database needs none', async () => {
  const [old, fresh] = [new World(), new World()];
  await firstSchema(old);
  [old, fresh].forEach((world) => world.write(join(world.home, 'backups'), 'in the way'));
  await expect(open(old)).rejects.toMatchObject({
    code: 'STORAGE_ERROR',
    message: expect.stringContaining('could not first be copied'),
  });
  expect(contentOf(join(old.home, 'state.db')).version).toBe(1);
  await expect(open(fresh)).resolves.toBeUndefined();
});
