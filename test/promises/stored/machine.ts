import { PROGRAM, World } from '../../support/world.js';

export const REMOTE = 'git@git.example.test:api-remote.git';

/** A fake ssh, which runs git's last word here. The ids of pushes then hold no path. */
const SSH = `#!/bin/sh
for command; do :; done
cd "$HOME" && exec sh -c "$command"
`;

/** The kind of machine that a release is made on, and opened on. */
export function storedMachine(): World {
  const world = new World(null);
  world.write('bin/devlog', `#!/bin/sh\nexec '${process.execPath}' '${PROGRAM}' "$@"\n`, 0o755);
  Object.assign(world.env, {
    PATH: `${world.path('bin')}:${world.env.PATH}`,
    GIT_SSH: world.write('bin/ssh', SSH, 0o755),
    GIT_SSH_VARIANT: 'simple',
    GIT_ALLOW_PROTOCOL: 'file:ssh',
  });
  return world;
}
