// Written against the types of release 0.1.0. It must compile for as long as contract 1 is spoken,
// so it is never edited. It is never run.
import {
  type AdapterDefinition,
  type ConfigSchema,
  CONTRACT_VERSION,
  type Host,
  type Intent,
  isSecureAddress,
  type Outcome,
  ProblemError,
  type PublishCall,
  type ReadableAdapter,
  renderPlainText,
  type SetupAction,
  type Sighting,
  type WorkLog,
} from 'devlog-hub/contracts';
import { conformanceChecks, type FakeRemote, serveFake } from 'devlog-hub/contracts/testing';

interface Config {
  readonly url: string;
}

const PROBLEM = { code: 'WIKI_DOWN', message: 'The wiki is down.', fix: 'Wait.' };

const configSchema: ConfigSchema<Config> = {
  '~standard': {
    validate(value) {
      const { url } = value as Config;
      return isSecureAddress(url) ? { value: { url } } : { issues: [{ message: 'Use https' }] };
    },
  },
};

/** Like most adapters, it stops compiling if there is an intent that it does not handle. */
function methodOf(intent: Intent): string {
  switch (intent.kind) {
    case 'create':
    case 'follow-up':
      return 'POST';
    case 'finish':
      return 'PATCH';
    case 'update':
      return intent.overwrite ? 'PUT' : 'PATCH';
  }
}

class Wiki implements ReadableAdapter<string> {
  constructor(
    private readonly url: string,
    private readonly host: Host,
  ) {}

  async check() {
    const problems = this.host.secret('WIKI_TOKEN') ? [] : [{ ...PROBLEM, onlyForKeys: 'log' }];
    return { destination: { id: `wiki:${this.url}`, label: 'The wiki' }, problems };
  }

  preview(log: WorkLog) {
    const text = renderPlainText(log);
    return [{ key: 'log', title: log.workDate, body: text, payload: text }];
  }

  async publish({ item, intent, marker, revision, signal }: PublishCall<string>): Promise<Outcome> {
    const body = JSON.stringify({ text: item.payload.trim(), marker, revision });
    const { ok, status } = await fetch(this.url, { method: methodOf(intent), body, signal });
    await this.host.cache.set('status', status, 1000);
    if (status === 429) {
      return { outcome: 'refused', problem: PROBLEM, retryAfterMs: 1000 };
    }
    return ok
      ? { outcome: 'delivered', remoteId: marker, url: this.url }
      : { outcome: 'unknown', problem: PROBLEM, remoteId: marker, madeProgress: false };
  }

  async status({ remoteId }: { remoteId: string }): Promise<Sighting> {
    return { state: 'present', remoteId, revision: undefined };
  }

  reconcile(): Promise<Sighting[]> {
    return Promise.reject(new ProblemError(PROBLEM, { retryAfterMs: 1000 }));
  }
}

const connect: SetupAction = {
  summary: 'Choose the wiki',
  options: { url: 'its address' },
  async run({ options, prompts }) {
    return { report: 'Saved.', config: { url: options.url ?? (await prompts?.text('Address')) } };
  },
};

export const readable: AdapterDefinition<Config, string> = {
  contractVersion: CONTRACT_VERSION,
  name: 'wiki',
  capabilities: { access: 'readable', repeatedCreate: 'duplicates', amends: 'in-place' },
  configSchema,
  setup: { connect },
  create: ({ url }, host) => new Wiki(url, host),
};

export const writeOnly: AdapterDefinition<Config, string> = {
  ...readable,
  contractVersion: 1,
  capabilities: { access: 'write-only', repeatedCreate: 'harmless', amends: 'follow-up' },
};

const remote: FakeRemote = {
  kind: 'service',
  secrets: { WIKI_TOKEN: 'not-a-token' },
  async start() {
    const server = await serveFake({
      isWrite: ({ method }) => method !== 'GET',
      answer: () => Response.json({}),
    });
    return { ...server, config: { url: server.url }, copies: () => [] };
  },
};

export const runs = conformanceChecks(readable, remote).map(({ run }) => run);
