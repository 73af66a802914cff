import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * A fake service whose copies are files, so that several processes share it and it outlives a kill.
 * Like most real ones it makes a new copy on every create, and writes an item in two steps.
 * `faults.json` in its folder maps a moment, such as `log:before-write`, to what goes wrong there.
 */
export function folderAdapter(capabilities) {
  return {
    contractVersion: 1,
    name: 'folder',
    capabilities,
    configSchema: { '~standard': { validate: (value) => ({ value }) } },
    create: (config, host) => new FolderAdapter(config.directory, host),
  };
}

class FolderAdapter {
  constructor(directory, host) {
    this.directory = directory;
    this.host = host;
  }

  async check() {
    const problems = (await this.reach('check')) ?? [];
    return { destination: { id: this.directory, label: 'the folder' }, problems };
  }

  preview({ summary, nextActions }) {
    const itemOf = (key, text) => ({ key, title: key, body: text, payload: { text } });
    const tasks = nextActions.filter(({ selected }) => selected);
    return [itemOf('log', summary), ...tasks.map(({ id, text }) => itemOf(`task:${id}`, text))];
  }

  async publish({ item, marker, revision, intent, links }) {
    fs.appendFileSync(join(this.directory, 'writes'), `${item.key} ${intent.kind}\n`);
    const isNew = intent.kind === 'create' || intent.kind === 'follow-up';
    const remoteId = isNew ? randomUUID() : intent.remoteId;
    const copy = {
      key: item.key,
      marker,
      text: item.payload.text,
      links,
      follows: isNew ? intent.remoteId : undefined,
    };
    const steps = [
      ['before-write', () => this.write(remoteId, { ...copy, state: 'incomplete' })],
      ['half-written', () => this.write(remoteId, { ...copy, state: 'present', revision })],
      ['after-write', () => undefined],
    ];
    for (const [moment, step] of steps) {
      const answer = await this.reach(`${item.key}:${moment}`);
      if (answer) {
        return answer;
      }
      step();
    }
    return { outcome: 'delivered', remoteId, url: `https://folder.test/${remoteId}` };
  }

  async status({ item, remoteId }) {
    await this.reach(`${item.key}:status`);
    return this.copies().find((copy) => copy.remoteId === remoteId) ?? { state: 'missing' };
  }

  async reconcile({ item, marker }) {
    return (
      (await this.reach(`${item.key}:search`)) ??
      this.copies().filter((copy) => copy.marker === marker)
    );
  }

  copies() {
    const names = fs.readdirSync(join(this.directory, 'copies'));
    return names.map((name) =>
      JSON.parse(fs.readFileSync(join(this.directory, 'copies', name), 'utf8')),
    );
  }

  write(remoteId, copy) {
    const temporary = join(this.directory, randomUUID());
    const url = `https://folder.test/${remoteId}`;
    fs.writeFileSync(temporary, JSON.stringify({ ...copy, remoteId, url }));
    fs.renameSync(temporary, join(this.directory, 'copies', remoteId));
  }

  /** Suffers the next fault that is planned for this moment, if there is one. */
  async reach(moment) {
    const path = join(this.directory, 'faults.json');
    const faults = JSON.parse(fs.readFileSync(path, 'utf8'));
    const fault = faults[moment]?.[0];
    if (fault && !fault.always) {
      fs.writeFileSync(path, JSON.stringify({ ...faults, [moment]: faults[moment].slice(1) }));
    }
    if (fault?.kill) {
      process.kill(process.pid, 'SIGKILL');
    }
    if (fault?.throw) {
      const message = fault.throw.replace('$SECRET', this.host.secret('FOLDER_KEY'));
      throw Object.assign(new Error(message), { retryAfterMs: fault.retryAfterMs });
    }
    if (fault?.hang) {
      await new Promise(() => undefined);
    }
    if (fault?.pause) {
      await this.pause();
    }
    await sleep(fault?.delay ?? 0);
    return fault?.answer;
  }

  /** Says so with a file, and goes on once the test has removed it. */
  async pause() {
    const path = join(this.directory, 'paused');
    fs.writeFileSync(path, '');
    while (fs.existsSync(path)) {
      await sleep(10);
    }
  }
}
