import { Client } from '@notionhq/client';
import type { Host } from '../../contracts/index.js';
import type { NotionConfig } from './config.js';
import { configError, failureOfResponse, RequestFailure, TOKEN_FIX } from './failure.js';
import { failureOfNetwork, interrupted } from './network-failure.js';
import { Pacer } from './pacer.js';

export const API_VERSION = '2026-03-11';

/** The SDK's timer abandons a request without aborting it, so it is set never to fire first. */
const SDK_TIMEOUT_MS = 3_600_000;
const MOST_WAITS = 4;

/** Stopping between two writes is better than being cut off during one at DevLog's 60 s. */
const WRITING_TIME_MS = 45_000;

export interface SessionOptions {
  readonly config: NotionConfig;
  readonly host: Host;
  readonly signal: AbortSignal;
  /** A publishing session repeats no request. Any other waits out a rate limit. */
  readonly publishing?: boolean;
}

/** The requests of one call: paced, abortable, and with a record of what they may have changed. */
export class Session {
  readonly client: Client;
  hasWritten = false;
  hasWriteInDoubt = false;
  private readonly token: string;
  private readonly pacer: Pacer;
  private readonly startedAt = Date.now();

  constructor(private readonly options: SessionOptions) {
    const baseUrl = options.config.baseUrl.replace(/(\/v1)?\/*$/, '');
    this.token = readToken(options.host);
    this.pacer = Pacer.sharedBy(`${baseUrl} ${this.token}`);
    this.client = new Client({
      auth: this.token,
      baseUrl,
      notionVersion: API_VERSION,
      retry: false,
      timeoutMs: SDK_TIMEOUT_MS,
      logger: (_level, message) => options.host.logger.debug(`Notion: ${message}`),
      fetch: (url, { method, headers, body } = {}) => this.send(url, { method, headers, body }),
    });
  }

  private async send(url: string, request: RequestInit, waits = 0): Promise<Response> {
    const { config, signal, publishing } = this.options;
    if (publishing && this.hasWritten && Date.now() - this.startedAt > WRITING_TIME_MS) {
      throw outOfTime();
    }
    await this.pacer.takeTurn(config.requestIntervalMs, signal);
    const isWrite = request.method !== 'GET' && !url.endsWith('/query');
    const answer = await this.exchange(url, request);
    if (!(answer instanceof RequestFailure)) {
      this.hasWritten ||= isWrite;
      return answer;
    }
    const { inDoubt = false, retryAfterMs } = answer.facts;
    this.hasWriteInDoubt ||= isWrite && inDoubt;
    this.pacer.holdFor(retryAfterMs ?? 0);
    if (retryAfterMs === undefined || publishing || waits === MOST_WAITS) {
      throw answer;
    }
    return this.send(url, request, waits + 1);
  }

  private async exchange(url: string, request: RequestInit): Promise<Response | RequestFailure> {
    const timeout = AbortSignal.timeout(this.options.config.requestTimeoutMs);
    const signal = AbortSignal.any([this.options.signal, timeout]);
    try {
      const response = await fetch(url, { ...request, signal, redirect: 'manual' });
      // Read here, so that a connection lost during the body is classified like any other.
      const text = await response.text();
      return response.ok
        ? new Response(text)
        : failureOfResponse(response, text.replaceAll(this.token, '[token]'));
    } catch (error) {
      const aborted = timeout.aborted || signal.aborted;
      return aborted ? interrupted({ inDoubt: true }) : failureOfNetwork(error, url);
    }
  }
}

export function readToken(host: Host): string {
  const token = host.secret('NOTION_TOKEN')?.trim();
  if (!token) {
    throw configError('NOTION_TOKEN is not set.', TOKEN_FIX);
  }
  if (/[^!-~]/.test(token)) {
    throw configError('NOTION_TOKEN holds a character that no token has.', TOKEN_FIX);
  }
  return token;
}

function outOfTime(): RequestFailure {
  const problem = {
    code: 'NOTION_WRITE_UNFINISHED',
    message: 'The page needs more requests than fit in one call.',
    fix: 'Publish again to carry on.',
  };
  return new RequestFailure(problem, { retryAfterMs: 0, outOfTime: true });
}
