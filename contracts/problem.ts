/** Something wrong, in words for the person who has to mend it. */
export interface Problem {
  /** Upper snake case and stable, since scripts match on it: `AUTHENTICATION_FAILED`. */
  readonly code: string;
  readonly message: string;
  readonly fix: string;
}

/**
 * Throw this from any method to have your code and fix shown. DevLog goes by the three fields and
 * not by the class, so any error that has them will do.
 */
export class ProblemError extends Error implements Problem {
  readonly code: string;
  readonly fix: string;
  /** Thrown from `check`, `status` or `reconcile`, it has DevLog wait this long and call again. */
  readonly retryAfterMs: number | undefined;

  constructor(problem: Problem, options?: { cause?: unknown; retryAfterMs?: number }) {
    super(problem.message, options);
    this.code = problem.code;
    this.fix = problem.fix;
    this.retryAfterMs = options?.retryAfterMs;
  }

  /** The three fields as plain data, for a `check` result or a `publish` outcome. */
  get problem(): Problem {
    return { code: this.code, message: this.message, fix: this.fix };
  }
}
