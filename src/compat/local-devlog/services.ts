import type { Config, TargetConfig } from '../../platform/config/config-schema.js';
import type { ErrorDetails } from '../../platform/errors.js';
import type { Rewordings } from '../reword-errors.js';

/** One of the two places that Local DevLog published to. */
export interface Service {
  /** In its phrase, and the usual name of its target. */
  readonly name: 'notion' | 'calendar';
  /** The first is the one that reaches what Local DevLog published. */
  readonly adapters: readonly [string, ...string[]];
  readonly unconfigured: ErrorDetails;
  readonly rewordings: Rewordings;
}

export interface NamedTarget extends TargetConfig {
  readonly name: string;
}

export const NOTION: Service = {
  name: 'notion',
  adapters: ['notion'],
  unconfigured: {
    code: 'NOTION_CONFIG_ERROR',
    message: 'No Notion target is configured.',
    fix: 'Run `devlog import local-devlog --env FILE`, or `devlog setup notion`.',
  },
  rewordings: { SCHEMA_MISMATCH: { code: 'NOTION_SCHEMA_INVALID' } },
};

const NOT_READY = { code: 'CALENDAR_CONNECTION_INVALID' };

export const CALENDAR: Service = {
  name: 'calendar',
  adapters: ['apple-calendar', 'caldav'],
  unconfigured: {
    code: 'CALENDAR_NOT_CONFIGURED',
    message: 'No calendar has been chosen.',
    fix: 'Run `devlog import local-devlog`, or `devlog setup calendar list`.',
  },
  rewordings: {
    PERMISSION_NOT_DETERMINED: NOT_READY,
    PERMISSION_DENIED: NOT_READY,
    PERMISSION_RESTRICTED: NOT_READY,
    FULL_ACCESS_REQUIRED: NOT_READY,
    CALENDAR_NOT_WRITABLE: NOT_READY,
  },
};

/** The target with the usual name, or else the first that has one of the service's adapters. */
export function targetOf(service: Service, { targets }: Config): NamedTarget | undefined {
  const fitting = Object.entries(targets)
    .map(([name, target]) => ({ ...target, name, adapter: target.adapter.toLowerCase() }))
    .filter(({ adapter }) => service.adapters.includes(adapter));
  return fitting.find(({ name }) => name === service.name) ?? fitting[0];
}
