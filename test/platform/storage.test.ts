import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Cache } from '../../src/platform/cache.js';
import { openStateDatabase } from '../../src/platform/database.js';
import { Environment } from '../../src/platform/environment.js';
import { openSqlite } from '../../src/platform/sqlite.js';
import { afterTest } from '../support/temporary.js';
import { World } from '../support/world.js';
import { sql } from 'kysely';

const environmentOf = (world: World) => new Environment(world.env, world.root, '');

test('the state is durable, private, and refused whole when a newer DevLog wrote it', async () => {
  const world = new World(null);
  const path = join(world.home, 'state.db');
  const database = await openStateDatabase(environmentOf(world));
  const { rows } =
    await sql`select * from pragma_journal_mode, pragma_synchronous, pragma_foreign_keys`.execute(
      database,
    );
  expect(rows).toEqual([{ journal_mode: 'wal', synchronous: 2, foreign_keys: 1 }]);
  expect([statSync(world.home).mode & 0o777, statSync(path).mode & 0o777]).toEqual([0o700, 0o600]);
  await database.insertInto('migrations').values({ version: 999 }).execute();
  await database.destroy();

  const before = readFileSync(path);
  expect(await world.json(['note', 'Work'])).toMatchObject({ code: 'DATABASE_TOO_NEW' });
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('a damaged state file is named, and left as it is', async () => {
  const world = new World();
  const path = world.write(join(world.home, 'state.db'), 'not a database '.repeat(100));
  expect(await world.json(['note', 'Work'])).toMatchObject({
    code: 'STORAGE_ERROR',
    message: expect.stringContaining(path),
  });
  expect(world.read(path)).toBe('not a database '.repeat(100));
});

test('a full disk and a held lock are named, with their fixes, and writing then goes on', async () => {
  const world = new World(null);
  const database = await openStateDatabase(environmentOf(world), 1);
  afterTest(() => database.destroy());
  const row = { owner: 'me', name: 'long', value: 'x'.repeat(100_000) };
  const write = () => database.insertInto('preferences').values(row).returning('name').execute();

  // SQLite fails at its own cap on pages just as it does when the disk has no more.
  await sql`pragma max_page_count = 1`.execute(database);
  await expect(write()).rejects.toMatchObject({
    code: 'STORAGE_ERROR',
    message: `The disk that holds ${world.home} is full.`,
    fix: expect.stringContaining('Free some space'),
  });
  await sql`pragma max_page_count = 100000`.execute(database);

  const other = openSqlite(join(world.home, 'state.db'));
  other.exec('begin immediate');
  await expect(write()).rejects.toMatchObject({ fix: expect.stringContaining('Another process') });
  other.exec('rollback');
  other.close();

  await sql`pragma query_only = on`.execute(database);
  await expect(write()).rejects.toMatchObject({ fix: expect.stringContaining('Restart') });
  await sql`pragma query_only = off`.execute(database);
  expect(await write()).toEqual([{ name: 'long' }]);
});

test('eight processes that write at once from a first start lose nothing', async () => {
  const world = new World(null);
  await Promise.all(
    [...'abcdefgh'].map((text) => world.cli(['note', text, '--date', '2026-06-10'])),
  );
  const { notes } = await world.json(['call', 'get_daily_activity', '{"date": "2026-06-10"}']);
  expect(notes.map((note) => note.text).sort()).toEqual([...'abcdefgh']);
});

test('the cache keeps a value between processes until it expires, and works as empty when damaged', async () => {
  const world = new World();
  async function using(work) {
    const cache = new Cache(environmentOf(world), { debug() {} });
    const result = await work(cache);
    await cache.close();
    return result;
  }
  await using((cache) =>
    Promise.all([cache.set('kept', { a: 1 }, 600_000), cache.set('expired', 1, -1)]),
  );
  expect(await using((cache) => Promise.all([cache.get('kept'), cache.get('expired')]))).toEqual([
    { a: 1 },
    undefined,
  ]);
  world.write(join(world.home, 'cache.db'), 'not a database '.repeat(100));
  expect(await using((cache) => cache.get('kept'))).toBeUndefined();
});

test('a stream of rows outlives garbage collection', async () => {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');
  const database = await openStateDatabase(environmentOf(new World(null)));
  afterTest(() => database.destroy());
  const query = database.selectFrom('migrations').select('version');
  const streamed = [];
  for await (const row of query.stream()) {
    streamed.push(row);
    collectGarbage();
    await setImmediate();
  }
  expect(streamed).toEqual(await query.execute());
});
