import type { ConfigChange } from '../../../platform/config/config-file.js';
import { type Config, DEFAULT_TARGETS } from '../../../platform/config/config-schema.js';
import { valueAt } from '../../../platform/user-files/syntax.js';
import { CALENDAR, NOTION, type Service, targetOf } from '../../local-devlog/services.js';
import type { Report } from '../report.js';
import type { OldConfig } from './files.js';
import type { NotionIds } from './notion-ids.js';

/** So that new pages and events are named like the old ones beside them. */
const TITLE = '개발 일지 | {date}';

interface OwnConfig {
  readonly config: Config;
  /** With no default filled in. */
  readonly written: Readonly<Record<string, unknown>>;
}

/** Fills in what DevLog's config does not say yet, and changes nothing that it does. */
export function configChanges(
  own: OwnConfig,
  old: { readonly config?: OldConfig; readonly notion?: NotionIds },
  report: Report,
): ConfigChange[] {
  const calendarIdentifier = old.config?.calendar?.identifier;
  const notion = old.notion ? targetChanges(NOTION, own, { ...old.notion }, report) : [];
  const calendar = calendarIdentifier
    ? targetChanges(CALENDAR, own, { calendarIdentifier }, report)
    : [];
  const targets = [...notion, ...calendarAfterNotion(own, old.notion), ...calendar];
  // Naming one target would otherwise switch off the default journal without a word.
  const needsDefault = targets.length > 0 && own.written.targets === undefined;
  return [
    ...timezoneChanges(own.config, old.config?.timezone, report),
    ...(needsDefault ? [{ path: ['targets'], value: DEFAULT_TARGETS }] : []),
    ...targets,
  ];
}

function timezoneChanges(
  own: Config,
  timezone: string | undefined,
  report: Report,
): ConfigChange[] {
  if (timezone === undefined || own.timezone === timezone) {
    return [];
  }
  if (own.timezone !== undefined) {
    report.notes.push(
      `Days are still counted in ${own.timezone}. For Local DevLog's zone, run: devlog setup timezone ${timezone}`,
    );
    return [];
  }
  report.changes.push(`set the time zone to ${timezone}`);
  return [{ path: ['timezone'], value: timezone }];
}

function targetChanges(
  service: Service,
  { config }: OwnConfig,
  values: Readonly<Record<string, string | undefined>>,
  report: Report,
): ConfigChange[] {
  const [adapter] = service.adapters;
  const target = targetOf(service, config);
  const name = target?.name ?? service.name;
  if (config.targets[name] === undefined) {
    report.changes.push(`add the target "${name}"`);
    return [{ path: ['targets', name], value: { adapter, config: { ...values, title: TITLE } } }];
  }
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  const differs = given.some(
    ([key, value]) => ![undefined, value].includes(target?.config[key] as string),
  );
  if (target?.adapter !== adapter || differs) {
    report.notes.push(
      `The target "${name}" is set up otherwise than in Local DevLog, and stays so.`,
    );
    return [];
  }
  const lacking = given.filter(([key]) => target.config[key] === undefined);
  report.changes.push(...lacking.map(([key]) => `set ${key} for the target "${name}"`));
  return lacking.map(([key, value]) => ({ path: ['targets', name, 'config', key], value }));
}

/** An event links only to the targets before it, and a first import may have had no --env. */
function calendarAfterNotion({ config, written }: OwnConfig, notion?: NotionIds): ConfigChange[] {
  const calendar = targetOf(CALENDAR, config);
  if (!notion || !calendar || targetOf(NOTION, config) || NOTION.name in config.targets) {
    return [];
  }
  const path = ['targets', calendar.name];
  return [
    { path, value: undefined },
    { path, value: valueAt(written, path) },
  ];
}
