import { EventEmitter } from 'node:events';
import { textOf } from '../../support/destinations.js';
import { type FakeRequest, type Fault, startNotion } from '../../support/notion/index.js';
import type { Random } from '../random.js';

const WRITE_FAULTS: Record<string, Fault[]> = {
  'lost answers': [
    { kind: 'disconnect', stored: true },
    { kind: 'error', status: 502, stored: true },
    { kind: 'committed', withoutChildren: true },
  ],
  'late writes': [{ kind: 'late' }],
  refusals: [
    { kind: 'error', status: 400 },
    { kind: 'error', status: 502 },
  ],
  waits: [
    { kind: 'rate-limit', seconds: 0 },
    { kind: 'rate-limit', seconds: 1 },
  ],
};
const FAULTY_WRITES = 0.4;
const FAULTY_READS = 0.01;
/** After so many requests on average, late writes land and searches catch up or begin to lag. */
const REQUESTS_A_SPELL = 60;

/** The Notion fake on loopback, which makes a new page on every create. It emits each "write". */
export class FaultyRemote extends EventEmitter {
  readonly faults = Object.fromEntries(Object.keys(WRITE_FAULTS).map((name) => [name, 0]));

  private constructor(
    readonly fake: Awaited<ReturnType<typeof startNotion>>,
    private readonly random: Random,
  ) {
    super();
    fake.notion.faultFor = (request) => this.faultFor(request);
  }

  static async start(random: Random) {
    return new FaultyRemote(await startNotion(), random);
  }

  heal() {
    const { notion } = this.fake;
    notion.faultFor = () => undefined;
    notion.landLateWrites();
    notion.catchUpQueries();
  }

  /** Every page that it holds. A task's name is its date and key. */
  copies() {
    const { notion, workLogs, tasks } = this.fake;
    const logs = notion.pages(workLogs.dataSourceId).map((page) => ({
      place: `notion ${page.properties.Date} log`,
      text: textOf(page),
    }));
    const actions = notion.pages(tasks.dataSourceId).map(({ properties }) => ({
      place: `notion ${properties.Name}`,
      text: properties.Name,
    }));
    return [...logs, ...actions];
  }

  private faultFor({ isWrite }: FakeRequest): Fault | undefined {
    this.passTime();
    if (isWrite) {
      this.emit('write');
    }
    if (!this.random.chance(isWrite ? FAULTY_WRITES : FAULTY_READS)) {
      return undefined;
    }
    const name = isWrite ? this.random.pick(Object.keys(WRITE_FAULTS)) : 'waits';
    this.faults[name] += 1;
    return this.random.pick(WRITE_FAULTS[name]);
  }

  private passTime() {
    const { notion } = this.fake;
    if (this.random.chance(1 / REQUESTS_A_SPELL)) {
      notion.landLateWrites();
      notion.catchUpQueries();
      if (this.random.chance(0.5)) {
        notion.lagQueries();
      }
    }
  }
}
