import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeWith } from '../programs.js';
import { calendarClient } from './calendar-client.js';

const USERNAME = 'dev';
export const PASSWORD = 'radicale-test-pässword';

const RIGHTS = `
[read-only]
user = .+
collection = {user}/read-only-[^/]+
permissions = r
[own]
user = .+
collection = ({user}(/[^/]+)?)?
permissions = RWrw
`;

export const describeWithRadicale = describeWith({
  name: 'Radicale',
  found: spawnSync('sh', ['-c', 'command -v radicale']).status === 0,
  install: 'apt-get install radicale (or pipx install radicale)',
});

/** A real Radicale on loopback. Start one for a file, and give each test a calendar of its own. */
export async function startRadicale() {
  const directory = mkdtempSync(join(tmpdir(), 'devlog-radicale-'));
  const server = spawn('radicale', ['--config', writeConfig(directory)], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const url = `http://127.0.0.1:${await portOf(server)}/`;
  let count = 0;
  return {
    url,
    username: USERNAME,
    password: PASSWORD,
    /** Made on disk, since the account may not create a read-only calendar for itself. */
    createCalendar({ name = 'Work', readOnly = false, components = 'VEVENT' } = {}) {
      count += 1;
      const path = `${USERNAME}/${readOnly ? 'read-only' : 'calendar'}-${count}/`;
      const folder = join(directory, 'collection-root', path);
      const properties = {
        tag: 'VCALENDAR',
        'D:displayname': name,
        'C:supported-calendar-component-set': components,
      };
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, '.Radicale.props'), JSON.stringify(properties));
      return calendarClient(url + path, folder, `${USERNAME}:${PASSWORD}`);
    },
    async stop() {
      if (server.kill('SIGKILL')) {
        await once(server, 'exit');
      }
      rmSync(directory, { recursive: true, force: true });
    },
  };
}

function writeConfig(directory) {
  const config = `
[server]
hosts = 127.0.0.1:0
[auth]
type = htpasswd
htpasswd_filename = ${join(directory, 'users')}
htpasswd_encryption = plain
delay = 0
[rights]
type = from_file
file = ${join(directory, 'rights')}
[storage]
filesystem_folder = ${directory}
[logging]
level = info
`;
  writeFileSync(join(directory, 'users'), `${USERNAME}:${PASSWORD}\n`);
  writeFileSync(join(directory, 'rights'), RIGHTS);
  writeFileSync(join(directory, 'config'), config);
  return join(directory, 'config');
}

/** The system picks the port, so that parallel test files cannot collide. */
function portOf(server) {
  return new Promise((resolve, reject) => {
    let log = '';
    server.stderr.on('data', function listen(chunk) {
      log += chunk;
      const port = /Listening on .*:(\d+)'/.exec(log)?.[1];
      if (port) {
        server.stderr.off('data', listen).resume();
        resolve(port);
      }
    });
    server.on('error', reject);
    server.on('exit', () => reject(new Error(`Radicale did not start:\n${log}`)));
  });
}
