import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import setUpWorkers from './global-setup.mjs';
import { ADMIN_PASSWORD, psql, startPostgres } from './postgres-server.mjs';

/** One server for the suites that run on both engines. Each world copies its migrated database. */
export default async function setUp() {
  setUpWorkers();
  const settings = {
    fsync: 'off',
    synchronous_commit: 'off',
    full_page_writes: 'off',
    autovacuum: 'off',
    shared_buffers: '64MB',
  };
  const server = await startPostgres({ settings });
  process.once('exit', server.remove);
  psql(
    server.urlOf('postgres'),
    // The default hash is made slow on purpose, and each test connects several times.
    "set password_encryption = 'md5'",
    `alter role admin password '${ADMIN_PASSWORD}'`,
    'create database migrated',
  );
  const home = mkdtempSync(join(tmpdir(), 'devlog-test-'));
  const env = { DEVLOG_HOME: home, DEVLOG_DATABASE_URL: server.urlOf('migrated') };
  execFileSync(process.execPath, ['dist/devlog.js', 'call', 'ping', '{}'], { env });
  rmSync(home, { recursive: true });
  process.env.DEVLOG_TEST_SERVER = server.urlOf('');
}
