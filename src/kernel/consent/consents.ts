import { randomInt } from 'node:crypto';
import { Clock } from '../../platform/clock.js';
import type { ApprovalMethod } from '../../platform/config/config-schema.js';
import { Settings } from '../../platform/config/settings.js';
import { DevLogError, type ErrorCode } from '../../platform/errors.js';
import { inject, injectable } from '../../platform/injection.js';
import type { ChallengeAnswer, ConsentRoute, ElicitationRoute } from '../caller.js';
import { type Consent, ConsentStore } from './consent-store.js';

const CHALLENGE_MINUTES = 10;

export interface Question {
  /** Exactly what a yes covers, such as one version of a draft or one plan's fingerprint. */
  readonly subjects: readonly [string, ...string[]];
  /** All that the person needs to see before answering. */
  readonly message: string;
  /** For a host that cannot ask. A question without one cannot be answered that way. */
  readonly phrase?: string;
  /** What the caller offers as that phrase. */
  readonly confirmation?: string;
  readonly terminalCommand: string;
  readonly refusalCode: ErrorCode;
}

/** Gets a person's yes, or throws. Nothing else in DevLog decides what counts as one. */
@injectable()
export class Consents {
  constructor(
    @inject(ConsentStore) private readonly store: ConsentStore,
    @inject(Settings) private readonly settings: Settings,
    @inject(Clock) private readonly clock: Clock,
  ) {}

  async find(subject: string): Promise<Consent | undefined> {
    return this.store.find((await this.settings.current()).owner, subject);
  }

  async obtain(question: Question, route: ConsentRoute): Promise<ApprovalMethod> {
    const { owner, approval } = await this.settings.current();
    if (!approval.methods.includes(route.method)) {
      const message = `approval.methods in the config does not allow ${route.method}.`;
      const fix = `Use one that it allows: ${approval.methods.join(', ') || 'there is none'}.`;
      const terminal = approval.methods.includes('TERMINAL') ? ` ${inTerminal(question)}` : '';
      throw new DevLogError(question.refusalCode, message, fix + terminal);
    }
    await this.ask(question, route, owner);
    await this.store.record(owner, question.subjects, route.method, this.clock.timestamp());
    return route.method;
  }

  private async ask(question: Question, route: ConsentRoute, owner: string): Promise<void> {
    switch (route.method) {
      case 'CLI_FLAG':
        return;
      case 'TERMINAL':
      case 'WEB':
        if (!(await route.ask(question.message))) {
          throw declined(question);
        }
        return;
      case 'EXPLICIT_CONFIRMATION_FALLBACK': {
        checkPhrase(question);
        return;
      }
      case 'MCP_ELICITATION':
        return route.answer
          ? this.checkAnswer(question, route.answer, owner)
          : this.challenge(question, route, owner);
    }
  }

  /** Some hosts accept a form by themselves, so the form demands a value that must be read. */
  private async challenge(
    question: Question,
    route: ElicitationRoute,
    owner: string,
  ): Promise<never> {
    const id = crypto.randomUUID();
    const code = String(randomInt(1000, 10_000));
    const expiry = this.clock.timestamp(CHALLENGE_MINUTES * 60_000);
    const stored = { id, owner, subject: question.subjects.join(), code, expires_at: expiry };
    await this.store.addChallenge(stored, this.clock.timestamp());
    route.present({ id, code, message: question.message });
    // The surface sends its form in place of this error, and the call comes again with the answer.
    throw new DevLogError('CONSENT_REQUIRED', 'Waiting for an answer.', inTerminal(question));
  }

  private async checkAnswer(
    question: Question,
    answer: ChallengeAnswer,
    owner: string,
  ): Promise<void> {
    const challenge = await this.store.takeChallenge(owner, answer.challengeId);
    if (!answer.accepted) {
      throw declined(question);
    }
    const refuse = (reason: string): DevLogError =>
      new DevLogError(question.refusalCode, reason, `Ask again. ${inTerminal(question)}`);
    if (challenge?.subject !== question.subjects.join()) {
      throw refuse('That answer is not to an open question about this, or was used before.');
    }
    if (challenge.expires_at < this.clock.timestamp()) {
      throw refuse(`The question expired after ${CHALLENGE_MINUTES} minutes.`);
    }
    const typed = typeof answer.typed === 'number' ? String(answer.typed) : answer.typed;
    if (typeof typed !== 'string' || typed.trim() !== challenge.code) {
      throw refuse('The code in the form was missing or wrong.');
    }
  }
}

function inTerminal({ terminalCommand }: Question): string {
  return `The user can do it in a terminal: ${terminalCommand}`;
}

/** It names no phrase: after a no, an agent must have nothing that it could repeat. */
function declined(question: Question): DevLogError {
  return new DevLogError(question.refusalCode, 'Declined. Nothing was done.', inTerminal(question));
}

function checkPhrase(question: Question): void {
  const { phrase, confirmation, refusalCode } = question;
  if (phrase === undefined) {
    throw new DevLogError(refusalCode, "This needs the user's consent.", inTerminal(question));
  }
  if (confirmation?.trim() !== phrase) {
    // The App's `phraseIn` reads the phrase from the end of this message.
    throw new DevLogError(
      refusalCode,
      `This needs the user's consent, and the client cannot ask for it. Type exactly: ${phrase}`,
      `Show the user what they would agree to, and repeat the call with "confirmation" only once they have typed the phrase. ${inTerminal(question)}`,
    );
  }
}
