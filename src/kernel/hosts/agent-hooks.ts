import { shellQuote } from '../../platform/text.js';
import type { SettingsFile } from '../../platform/user-files/settings-file.js';
import { type KeyPath, valueAt } from '../../platform/user-files/syntax.js';
import type { Launcher } from './launcher.js';

export type PreEditMode = 'block' | 'warn' | 'off';

interface Hook {
  readonly event: string;
  readonly name: string;
  readonly matcher?: string;
  /** In seconds. Claude Code would otherwise wait ten minutes for a hook that hangs. */
  readonly timeout: number;
}

const PRE_EDIT: Hook = {
  event: 'PreToolUse',
  name: 'pre-edit',
  matcher: 'Edit|MultiEdit|Write|NotebookEdit',
  timeout: 10,
};

const HOOKS: readonly Hook[] = [
  { event: 'SessionStart', name: 'session-start', timeout: 15 },
  PRE_EDIT,
  { event: 'Stop', name: 'stop', timeout: 10 },
  { event: 'SessionEnd', name: 'session-end', timeout: 10 },
];

/**
 * Exit code 2 blocks the agent, and is also what a DevLog without this command gives. So a hook
 * speaks only through its output, and no exit code gets out. The comment marks the entry as ours.
 */
const ENDING = ' || true # devlog setup agent';
const TYPED_BY_HAND = /^devlog hook [a-z-]+(?: --mode \w+)?$/;

/** Undefined for the launcher means the `devlog` on the PATH. */
export function installHooks(
  settings: SettingsFile,
  launcher: Launcher | undefined,
  mode: PreEditMode,
): void {
  for (const hook of HOOKS) {
    const command = commandOf(hook, launcher, mode);
    const ours = placesOf(settings, hook);
    const kept = command === undefined ? undefined : ours.shift();
    removeAt(settings, ours);
    if (kept) {
      // A matcher or a timeout that the user has changed stays.
      settings.set([...kept, 'command'], command);
    } else if (command !== undefined) {
      const groups = ['hooks', hook.event];
      settings.add([...groups, settings.list(groups).length], groupOf(hook, command));
    }
  }
}

export function removeHooks(settings: SettingsFile): void {
  for (const hook of HOOKS) {
    removeAt(settings, placesOf(settings, hook));
  }
}

/** Undefined if none of our hooks is there. */
export function installedMode(settings: SettingsFile): PreEditMode | undefined {
  const [place] = placesOf(settings, PRE_EDIT);
  if (place) {
    return String(settings.get([...place, 'command'])).includes('--mode warn') ? 'warn' : 'block';
  }
  return HOOKS.some((hook) => placesOf(settings, hook).length > 0) ? 'off' : undefined;
}

export function installedCommands(settings: SettingsFile): string[] {
  const places = HOOKS.flatMap((hook) => placesOf(settings, hook));
  return places.map((place) => String(settings.get([...place, 'command'])));
}

export function hookSettings(launcher: Launcher | undefined, mode: PreEditMode): object {
  const events = HOOKS.flatMap((hook): [string, object[]][] => {
    const command = commandOf(hook, launcher, mode);
    return command === undefined ? [] : [[hook.event, [groupOf(hook, command)]]];
  });
  return { hooks: Object.fromEntries(events) };
}

function commandOf(
  hook: Hook,
  launcher: Launcher | undefined,
  mode: PreEditMode,
): string | undefined {
  if (hook === PRE_EDIT && mode === 'off') {
    return undefined;
  }
  const flags = hook === PRE_EDIT ? ` --mode ${mode}` : '';
  return `${launcher ? programOf(launcher) : 'devlog'} hook ${hook.name}${flags}${ENDING}`;
}

function programOf({ node, script, variables }: Launcher): string {
  const assignments = Object.entries(variables).map(
    ([name, value]) => `${name}=${shellQuote(value)}`,
  );
  // A version manager may remove the Node of today.
  const anyNode = `"$(command -v ${shellQuote(node)} || echo node)"`;
  return [...assignments, anyNode, shellQuote(script)].join(' ');
}

function groupOf({ matcher, timeout }: Hook, command: string): object {
  return { matcher, hooks: [{ type: 'command', command, timeout }] };
}

function placesOf(settings: SettingsFile, { event }: Hook): KeyPath[] {
  return settings.list(['hooks', event]).flatMap((group, groupIndex) => {
    const entries = valueAt(group, ['hooks']);
    return (Array.isArray(entries) ? entries : []).flatMap((entry, index) =>
      isOurs(valueAt(entry, ['command'])) ? [['hooks', event, groupIndex, 'hooks', index]] : [],
    );
  });
}

function isOurs(command: unknown): boolean {
  return typeof command === 'string' && (command.endsWith(ENDING) || TYPED_BY_HAND.test(command));
}

/** From the last, so that the indexes of the others hold. A group goes with its only hook. */
function removeAt(settings: SettingsFile, places: readonly KeyPath[]): void {
  for (const place of places.toReversed()) {
    const isAlone = settings.list(place.slice(0, -1)).length === 1;
    settings.retract(isAlone ? place.slice(0, -2) : place);
  }
}
