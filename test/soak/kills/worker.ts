import type { World } from '../../support/world.js';
import type { Random } from '../random.js';
import { Server, ServerDied } from '../server.js';
import type { Developer } from './developer.js';
import { type Acknowledgements, type Kind, KINDS, type Tally } from './record.js';
import type { FaultyRemote } from './remote.js';
import { STEPS } from './steps.js';

/** The workers share a day, so that they race for its draft and its deliveries. */
const KILLS_A_DAY = 12;
const STEPS_BEFORE_CHOOSING_AGAIN = 3;
/** Mostly cheap calls, and those of drafts, of which several must go through before a delivery. */
const FIRST_STEPS: Kind[] = [
  ...['notes', 'notes', 'notes', 'work', 'work', 'work'],
  ...['drafts', 'drafts', 'drafts', 'commits', 'deliveries'],
];

/** What a caller is rightly told when another has got there first. */
const LOST_RACES = [
  ...['SOURCE_CHANGED', 'DRAFT_ALREADY_EXISTS', 'VERSION_CONFLICT', 'DRAFT_APPROVED'],
  ...['DRAFT_NOT_APPROVED', 'APPROVED_VERSION_MISMATCH', 'TASK_ALREADY_CLAIMED'],
];

export interface Scene {
  readonly world: World;
  readonly developer: Developer;
  readonly remote: FaultyRemote;
  readonly acknowledged: Acknowledgements;
  readonly tally: Tally;
}

/** Keeps one server at work, kills it in the midst of a call, and starts the next. */
export class Worker {
  /** A note whose call got no answer. Its caller tries again, as the docs allow. */
  unansweredNote?: { text: string; date: string };
  private server: Server;
  private doomedIn?: Kind;
  private texts = 0;

  constructor(
    readonly scene: Scene,
    readonly random: Random,
    private readonly name: string,
  ) {}

  async run() {
    while (this.scene.tally.killsLeft > 0) {
      this.server = new Server(this.scene.world);
      try {
        await this.live();
      } catch (error) {
        if (!(error instanceof ServerDied)) {
          throw error;
        }
        if (!this.server.wasKilled) {
          this.scene.tally.surprises.push(error.message);
        }
      }
    }
  }

  date(daysAgo = 0): string {
    const day = Math.max(0, Math.floor(this.scene.tally.killsLanded / KILLS_A_DAY) - daysAgo);
    return new Date(Date.UTC(2020, 0, 1 + day)).toISOString().slice(0, 10);
  }

  /** No two are alike, and none is part of another. */
  newText(noun: string): string {
    this.texts += 1;
    return `${noun} ${this.name}x${this.texts} soaked`;
  }

  /** Undefined if it was refused. */
  async read(tool: string, input: object) {
    const result = await this.server.call(tool, input);
    if (!result.ok && !LOST_RACES.includes(result.code)) {
      this.scene.tally.surprises.push(`${tool}: ${result.code}: ${result.message}`);
    }
    return result.ok ? result : undefined;
  }

  /** Likewise, for a call that writes, and in which the server may be killed. */
  async write(kind: Kind, tool: string, input: object) {
    const { tally } = this.scene;
    const start = performance.now();
    const aim = this.doomedIn === kind ? this.aim(kind, tool) : undefined;
    try {
      const result = await this.read(tool, input);
      if (this.server.wasKilled) {
        tally.killsLeft += 1;
        tally.killsAfterAnswer += 1;
      }
      tally.noteDuration(tool, performance.now() - start);
      return result;
    } catch (error) {
      if (aim && this.server.wasKilled) {
        tally.kills[kind] += 1;
        tally.killsAtRemoteWrite += Number(aim.isAtRemoteWrite);
      }
      throw error;
    } finally {
      aim?.cancel();
    }
  }

  /** The first step is spared, or most kills would only land in the loading of the program. */
  private async live() {
    this.doomedIn = undefined;
    await STEPS[this.random.pick(FIRST_STEPS)](this);
    for (let step = 0; this.scene.tally.killsLeft > 0 && !this.server.wasKilled; step += 1) {
      if (step % STEPS_BEFORE_CHOOSING_AGAIN === 0) {
        this.doomedIn = this.random.pick(KINDS);
      }
      await STEPS[this.doomedIn](this);
    }
    await this.server.stop();
  }

  /** At any moment of the call or, the worst for a delivery, as a write reaches the remote. */
  private aim(kind: Kind, tool: string) {
    const { tally, remote } = this.scene;
    const fire = () => {
      if (tally.killsLeft > 0 && !this.server.wasKilled) {
        tally.killsLeft -= 1;
        this.server.kill();
      }
    };
    if (kind === 'deliveries' && this.random.chance(0.5)) {
      const fireSometimes = () => this.random.chance(0.3) && fire();
      remote.on('write', fireSometimes);
      return { isAtRemoteWrite: true, cancel: () => remote.off('write', fireSometimes) };
    }
    // Past the usual end, so that the commit and the answer of a slow call are also within reach.
    const delay = this.random.fraction() * 1.25 * (tally.usualDuration(tool) ?? 1000);
    const timer = setTimeout(fire, delay);
    return { isAtRemoteWrite: false, cancel: () => clearTimeout(timer) };
  }
}
