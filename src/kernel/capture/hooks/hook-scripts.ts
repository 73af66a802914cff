import { hashOf } from '../../../platform/hash.js';
import { shellQuote } from '../../../platform/text.js';
import type { HookKind } from './hook-kinds.js';

/** No dot, since Node refuses to run a file whose extension it does not know. */
export const CHAINED_SUFFIX = '-before-devlog';

const HEADER = /^#!\/bin\/sh\n# DevLog [a-z-]+ hook ([\da-f]{16})\n/;

const RESTORE_INPUT = `if [ -n "$devlog_refs" ]; then
  command exec <<DEVLOG_REFS || :
\${devlog_refs%?}
DEVLOG_REFS
fi
`;

function checksum(body: string): string {
  return hashOf(body).slice(0, 16);
}

/** Carries a checksum of itself, so that any release can tell whether someone has changed it. */
export function hookScript(kind: HookKind, spoolDirectory: string): string {
  const body = `# ${kind.purpose} Undo with: devlog setup remove .
${kind.recorder(spoolDirectory)}
# The hook that was here first gets the same arguments and input, and has the last word.
if [ -x "$0${CHAINED_SUFFIX}" ]; then
  ${kind.readsInput ? `printf '%s' "$devlog_refs" | ` : ''}"$0${CHAINED_SUFFIX}" "$@"
  exit $?
fi
exit 0
`;
  return `#!/bin/sh\n# DevLog ${kind.event} hook ${checksum(body)}\n${body}`;
}

export type Authorship = 'ours' | 'modified' | 'foreign';

export function authorshipOf(script: string): Authorship {
  const [header, expected] = HEADER.exec(script) ?? [];
  if (header !== undefined && checksum(script.slice(header.length)) === expected) {
    return 'ours';
  }
  return /# DevLog (?:pre-push|post-commit) hook /.test(script) ? 'modified' : 'foreign';
}

/** For a config hook, and for other tools' hooks to source. It hands stdin back when it is done. */
export function sharedScript(kind: HookKind, spoolDirectory: string): string {
  return `# Records a ${kind.noun} for DevLog. Source it from a ${kind.event} hook.
${kind.recorder(spoolDirectory)}
${kind.readsInput ? RESTORE_INPUT : ''}`;
}

/** Git appends the hook's arguments to this. A missing script must not fail the push. */
export function configHookCommand({ noun }: HookKind, scriptPath: string): string {
  const script = shellQuote(scriptPath);
  const warning = `echo 'devlog: could not record this ${noun}. Run: devlog setup add .' >&2`;
  return `devlog_hook() { if [ -r ${script} ]; then . ${script}; else ${warning}; fi; return 0; }; devlog_hook`;
}
