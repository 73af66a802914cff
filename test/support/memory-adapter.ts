import { once } from 'node:events';
import { renderPlainText } from '../../contracts/index.js';

export const KEY = 'made-up-memory-key';

/** A fake service in memory, with every failure that the conformance suite asks for. */
class MemoryService {
  items = [];
  private writeCount = 0;
  private isDown = false;
  private loss?: string;
  readonly config = { service: this };

  /** Like a chat, it swallows a tag that was not escaped. */
  copies = () => this.items.map(({ text }) => text.replace(/<.*?>/g, '').replaceAll('‹', '<'));
  writes = () => this.writeCount;
  breakDown = () => (this.isDown = true);
  loseNextAnswer = (loss) => (this.loss = loss);
  duplicate = (id) => this.items.push({ ...this.find(id), id: `${id}-copy` });
  remove = (id) => (this.items = this.items.filter((item) => item.id !== id));
  edit = (id, words) => (this.find(id).text += `\n${words}`);
  find = (id) => this.items.find((item) => item.id === id);

  read(signal?: AbortSignal) {
    signal?.throwIfAborted();
    if (this.isDown) {
      throw new Error(`Down, says the holder of ${KEY}`);
    }
    return this.items;
  }

  async put(item, signal?: AbortSignal) {
    this.read(signal);
    this.writeCount += 1;
    this.items = [...this.items.filter(({ id }) => id !== item.id), item];
    const { loss } = this;
    this.loss = undefined;
    if (loss === 'silence') {
      await once(signal ?? new EventTarget(), 'abort');
    }
    if (loss) {
      throw new Error(loss);
    }
  }
}

export const refusal = {
  outcome: 'refused',
  problem: { code: 'NO', message: 'No.', fix: 'Mend it.' },
};

/** It keeps every promise. A test breaks one by overriding a method. */
class MemoryAdapter {
  constructor(
    readonly service: MemoryService,
    readonly host,
  ) {}

  async check() {
    const problems = this.host.secret('MEMORY_KEY') ? [] : [refusal.problem];
    return { destination: { id: 'memory', label: 'memory' }, problems };
  }

  preview(log) {
    const itemOf = (key, text) => ({ key, title: key, body: text, payload: text });
    const tasks = log.nextActions.filter(({ selected }) => selected);
    return [itemOf('log', renderPlainText(log)), ...tasks.map(({ id, text }) => itemOf(id, text))];
  }

  async publish({ item, marker, revision, intent, signal }) {
    const old = intent.kind === 'update' ? this.service.find(intent.remoteId) : undefined;
    const theirs = old?.text.replace(old.written, '') ?? '';
    if (theirs !== '' && !intent.overwrite) {
      return refusal;
    }
    const written = this.escape(item.payload);
    const id = old?.id ?? this.idFor(marker);
    await this.service.put({ id, marker, revision, written, text: written + theirs }, signal);
    return { outcome: 'delivered', remoteId: id };
  }

  async status({ remoteId, signal }) {
    const item = this.service.read(signal).find(({ id }) => id === remoteId);
    return item ? this.sightingOf(item) : { state: 'missing' };
  }

  async reconcile({ marker, signal }) {
    const items = this.service.read(signal).filter((item) => item.marker === marker);
    return items.map((item) => this.sightingOf(item));
  }

  escape(text) {
    return text.replaceAll('<', '‹');
  }

  idFor(marker) {
    return marker;
  }

  sightingOf({ id, revision, text, written }) {
    return { state: text === written ? 'present' : 'edited', remoteId: id, revision };
  }
}

/** `override` gets a sound adapter, and answers with the methods to replace in another. */
export function memoryDefinition(override = () => ({}), capabilities = {}) {
  return {
    contractVersion: 1,
    name: 'memory',
    configSchema: { '~standard': { validate: (value) => ({ value }) } },
    capabilities: {
      access: 'readable',
      repeatedCreate: 'harmless',
      amends: 'in-place',
      ...capabilities,
    },
    create({ service }, host) {
      const sound = new MemoryAdapter(service, host);
      return Object.assign(new MemoryAdapter(service, host), override(sound));
    },
  };
}

export const memoryRemote = {
  kind: 'service',
  secrets: { MEMORY_KEY: KEY },
  start: () => new MemoryService(),
};
