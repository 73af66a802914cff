import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import { sql } from 'kysely';
import { connectToPostgres } from '../../src/platform/database.js';
import { psql } from '../support/jest/postgres-server.mjs';
import { afterTest } from '../support/temporary.js';
import { World } from '../support/world.js';
import { describeWithPostgres, machine, PASSWORD, sharedOrigin, usePostgres } from './server.js';

const HOOKS = ['session-start', 'pre-edit', 'stop', 'session-end'];
const SECRET = /9d2e/;

/** A key and its self-signed certificate, in one text. */
function certificateFor(address: string) {
  const words = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=test`;
  const options = { encoding: 'utf8', stdio: 'pipe' };
  return execFileSync(
    'openssl',
    [...words.split(' '), '-addext', `subjectAltName=IP:${address}`],
    options,
  );
}

async function runHooks({ world, clone }) {
  const input = JSON.stringify({ cwd: clone.path });
  return Promise.all(HOOKS.map((name) => world.cli(['hook', name], { input })));
}

describeWithPostgres('the connection', () => {
  let certificate;
  const { context, emptyDatabase, teamDatabase } = usePostgres(() => {
    certificate = certificateFor('127.0.0.1');
    const settings = { ssl: 'on', ssl_cert_file: '../server.pem', ssl_key_file: '../server.pem' };
    return { settings, files: { 'server.pem': certificate } };
  });

  test('while the server is away, pushes spool, hooks let through, commands fail, and all goes on after', async () => {
    const home = machine((await teamDatabase())('one'), { origin: sharedOrigin() });
    const { world, clone, call } = home;
    await call('add_repositories', { paths: ['.'] });
    context.server.stop();
    let results;
    try {
      clone.commit('Made meanwhile');
      expect(clone.push()).toMatchObject({ status: 0, stderr: '' });
      await expect(call('add_note', { text: 'Lost?' })).rejects.toMatchObject({
        code: 'DATABASE_UNAVAILABLE',
      });
      const env = { DEVLOG_DEBUG: '1' };
      results = [
        await runHooks(home),
        await world.cli(['today'], { env }),
        await world.cli(['doctor']),
      ];
    } finally {
      context.server.start();
    }
    const [hooks, today, doctor] = results;
    expect(hooks).toMatchObject(HOOKS.map(() => ({ code: 0, stdout: '' })));
    const away = expect.stringContaining(`127.0.0.1:${context.server.port} cannot be reached`);
    expect([today, doctor]).toMatchObject([
      { code: 1, stderr: away },
      { code: 1, stdout: away },
    ]);
    expect(JSON.stringify(results)).not.toMatch(SECRET);

    expect((await call('get_daily_activity')).activities).toMatchObject([
      { commits: [{ subject: 'Made meanwhile' }] },
    ]);
    expect(readdirSync(world.home)).not.toContain('state.db');
    const stored = readdirSync(world.home, { withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    const leaking = stored.filter(({ name }) =>
      readFileSync(join(world.home, name), 'latin1').includes('pass%2F9d2e'),
    );
    expect(leaking.map(({ name }) => name)).toEqual(['.env']);
  });

  test('a server that accepts and never answers holds up no hook', async () => {
    const silent = createServer((socket) => afterTest(() => socket.destroy())).listen(
      0,
      '127.0.0.1',
    );
    afterTest(() => silent.close());
    await once(silent, 'listening');
    const url = `postgresql://one@127.0.0.1:${silent.address().port}/devlog`;
    const timedOut = { code: 0, stdout: '', stderr: expect.stringContaining('cannot be reached') };
    expect(await runHooks(machine(url, { origin: sharedOrigin() }))).toMatchObject(
      HOOKS.map(() => timedOut),
    );
  });

  /** More rows than a cursor fetches at once, of which the first has been read. */
  async function begunStream() {
    const database = await connectToPostgres(context.server.urlOf('postgres'));
    afterTest(() => database.destroy());
    const series = sql`generate_series(1, 250)`.as('series');
    const rows = database.selectFrom(series).selectAll().stream();
    await rows.next();
    return rows;
  }

  async function countOf(rows) {
    let amount = 0;
    while (!(await rows.next()).done) {
      amount += 1;
    }
    return amount;
  }

  test('a stream, as of an export, loses no row however slowly it is read', async () => {
    jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate'] });
    try {
      const rows = await begunStream();
      await jest.advanceTimersByTimeAsync(3_600_000);
      expect(await countOf(rows)).toBe(249);
    } finally {
      jest.useRealTimers();
    }
  });

  test('a stream whose connection is cut fails, and does not end early or hang', async () => {
    const rows = await begunStream();
    psql(
      context.server.urlOf('postgres'),
      `select pg_terminate_backend(pid, 5000) from pg_stat_activity where application_name = 'devlog'`,
    );
    await expect(countOf(rows)).rejects.toMatchObject({ code: 'DATABASE_UNAVAILABLE' });
  });

  test('a wrong password or a mistyped URL is explained, and never quoted', async () => {
    const url = emptyDatabase()('keeper');
    const urls = {
      'password authentication failed': url.replace('9d2e', '9d2e0'),
      'after its host': url.replace(encodeURIComponent(PASSWORD), '12/9d2e'),
      'not a URL': url.replace(encodeURIComponent(PASSWORD), 'x9d2e#'),
      'must start with': url.replace('postgresql', 'mysql'),
      'sslmode must be': `${url}?sslmode=required`,
    };
    for (const [reason, wrong] of Object.entries(urls)) {
      const { details } = await machine(wrong)
        .call('ping')
        .catch((error) => error);
      expect(details).toMatchObject({
        code: 'INVALID_CONFIG',
        message: expect.stringContaining(reason),
      });
      expect(JSON.stringify(details)).not.toMatch(SECRET);
    }
  });

  test('TLS is used and checked as the URL says', async () => {
    const urlFor = await teamDatabase();
    const world = new World();
    const [own, other] = [
      world.write('own.pem', certificate),
      world.write('other.pem', certificateFor('127.0.0.1')),
    ];
    async function isEncrypted(query: string) {
      const name = crypto.randomUUID();
      await machine(`${urlFor('one')}?application_name=${name}&${query}`).call('ping');
      return psql(
        urlFor('one'),
        `select ssl from pg_stat_ssl join pg_stat_activity using (pid) where application_name = '${name}'`,
      );
    }
    expect(await isEncrypted('sslmode=disable')).toBe('f');
    expect(await isEncrypted('sslmode=require')).toBe('t');
    expect(await isEncrypted(`sslmode=verify-full&sslrootcert=${own}`)).toBe('t');
    await expect(isEncrypted('sslmode=verify-full')).rejects.toThrow('certificate');
    await expect(isEncrypted(`sslmode=verify-full&sslrootcert=${other}`)).rejects.toThrow(
      expect.objectContaining({ fix: expect.stringContaining('sslrootcert=FILE') }),
    );
    await expect(isEncrypted(`sslmode=verify-full&sslrootcert=${own}.absent`)).rejects.toThrow(
      expect.objectContaining({ fix: expect.stringContaining('readable certificate') }),
    );
  });

  test('clients that migrate at once all start, and one without the right is told who has it', async () => {
    const urlFor = emptyDatabase();
    await expect(machine(urlFor('one')).call('ping')).rejects.toMatchObject({
      fix: expect.stringContaining('role that owns the tables'),
    });
    const clients = Array.from({ length: 4 }, () => machine(urlFor('keeper')));
    await Promise.all(
      clients.map(({ call }, place) => call('add_note', { text: `Note ${place}` })),
    );
    expect(psql(urlFor('keeper'), 'select count(*) from evidence')).toBe('4');
  });

  test('a client older than the schema writes nothing, also if it was already running', async () => {
    const urlFor = await teamDatabase();
    const running = machine(urlFor('one'), { origin: sharedOrigin() });
    await running.call('start_session');
    psql(urlFor('keeper'), 'insert into migrations values (999)');
    const tooNew = { code: 'DATABASE_TOO_NEW' };
    await expect(running.call('save_task', { title: 'In a transaction' })).rejects.toMatchObject(
      tooNew,
    );
    await expect(running.call('start_session', { depth: 'deep' })).rejects.toMatchObject(tooNew);
    await expect(machine(urlFor('two')).call('ping')).rejects.toMatchObject(tooNew);
    expect(psql(urlFor('one'), `select count(*) from work_items where kind = 'task'`)).toBe('0');
  });
});
