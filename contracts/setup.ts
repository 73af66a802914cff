import type { Call } from './delivery.js';
import type { Host } from './host.js';
import type { Problem } from './problem.js';

/** A step that a person runs from `devlog setup`, such as listing calendars. No agent can. */
export interface SetupAction {
  readonly summary: string;
  /** Names of the positional arguments, for help. Check for yourself which were given. */
  readonly arguments?: readonly string[];
  /** Each `--name VALUE` option, with its description. Names are one lower-case word. */
  readonly options?: Readonly<Record<string, string>>;
  run(call: SetupCall): Promise<SetupResult>;
}

export interface SetupCall extends Call {
  readonly host: Host;
  /** The target's config as it stands, unvalidated. Empty for a target that is not set up yet. */
  readonly config: Readonly<Record<string, unknown>>;
  readonly arguments: readonly string[];
  readonly options: Readonly<Record<string, string | undefined>>;
  /** Absent without a terminal. Then throw a problem that names the option to pass. */
  readonly prompts?: SetupPrompts;
}

/** Each throws if the person cancels. */
export interface SetupPrompts {
  text(message: string): Promise<string>;
  /** Answers with the chosen `value`. */
  select(message: string, choices: readonly SetupChoice[]): Promise<string>;
}

export interface SetupChoice {
  readonly value: string;
  readonly label: string;
}

export interface SetupResult {
  /** Plain text for the person. */
  readonly report: string;
  /** The same facts for `--json`. */
  readonly data?: Readonly<Record<string, unknown>>;
  /** Saved as the target's whole config. Null removes the target. Never put a secret in it. */
  readonly config?: Readonly<Record<string, unknown>> | null;
  /** Shown with their fixes, and the command exits with 1. */
  readonly problems?: readonly Problem[];
}
