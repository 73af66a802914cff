import { hashOf } from '../../../platform/hash.js';
import { shellQuote } from '../../../platform/text.js';
import { recorderScript } from './recorder-script.js';

/** No dot, since Node refuses to run a file whose extension it does not know. */
export const CHAINED_SUFFIX = '-before-devlog';
export const SHARED_SCRIPT_NAME = 'devlog-record-push.sh';

const HEADER = /^#!\/bin\/sh\n# DevLog pre-push hook ([\da-f]{16})\n/;

function checksum(body: string): string {
  return hashOf(body).slice(0, 16);
}

/** Carries a checksum of itself, so that any release can tell whether someone has changed it. */
export function hookScript(spoolDirectory: string): string {
  const body = `# Records each push for the daily log. Undo with: devlog setup remove .
${recorderScript(spoolDirectory)}
# The hook that was here first gets the same arguments and input, and decides the push.
if [ -x "$0${CHAINED_SUFFIX}" ]; then
  printf '%s' "$devlog_refs" | "$0${CHAINED_SUFFIX}" "$@"
  exit $?
fi
exit 0
`;
  return `#!/bin/sh\n# DevLog pre-push hook ${checksum(body)}\n${body}`;
}

export type Authorship = 'ours' | 'modified' | 'foreign';

export function authorshipOf(script: string): Authorship {
  const [header, expected] = HEADER.exec(script) ?? [];
  if (header !== undefined && checksum(script.slice(header.length)) === expected) {
    return 'ours';
  }
  return script.includes('# DevLog pre-push hook ') ? 'modified' : 'foreign';
}

/** For a config hook, and for other tools' hooks to source. It hands stdin back when it is done. */
export function sharedScript(spoolDirectory: string): string {
  return `# Records a push for DevLog. Source it from a pre-push hook.
${recorderScript(spoolDirectory)}
if [ -n "$devlog_refs" ]; then
  command exec <<DEVLOG_REFS || :
\${devlog_refs%?}
DEVLOG_REFS
fi
`;
}

/** Git appends the hook's arguments to this. A missing script must not fail the push. */
export function configHookCommand(scriptPath: string): string {
  const script = shellQuote(scriptPath);
  const warning = `echo 'devlog: could not record this push. Run: devlog setup add .' >&2`;
  return `devlog_hook() { if [ -r ${script} ]; then . ${script}; else ${warning}; fi; return 0; }; devlog_hook`;
}
