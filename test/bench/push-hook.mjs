import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnvironment, compare, timed } from './measure.mjs';

const PAIRS = 101;

/** Pushes of one new commit to a bare repository on the same disk, with and without the hook. */
export async function pushHook({ program, scratch }) {
  const env = cleanEnvironment({ HOME: scratch, DEVLOG_HOME: join(scratch, 'home') });
  writeFileSync(
    join(scratch, '.gitconfig'),
    '[user]\nname = Me\nemail = me@example.test\n[gc]\nauto = 0\n',
  );

  function pusher(name) {
    const cwd = join(scratch, name);
    const git = (...words) => execFileSync('git', words, { cwd, env });
    execFileSync('git', ['init', '--quiet', '--initial-branch=main', cwd], { env });
    git('init', '--quiet', '--bare', '--initial-branch=main', `${cwd}.git`);
    git('remote', 'add', 'origin', `${cwd}.git`);
    return () => {
      writeFileSync(join(cwd, 'file'), crypto.randomUUID());
      git('add', 'file');
      git('commit', '--quiet', '--message=Change');
      return timed(() => git('push', '--quiet', 'origin', 'main'));
    };
  }

  const [subject, baseline] = [pusher('hooked'), pusher('plain')];
  execFileSync(process.execPath, [program, 'setup', 'add', join(scratch, 'hooked')], { env });
  const name = 'A local push with the hook, against one without';
  const result = await compare({ name, target: 1.25, pairs: PAIRS, subject, baseline });
  if (
    readdirSync(join(scratch, 'home', 'spool')).filter((file) => file.endsWith('.push')).length !==
    PAIRS + 1
  ) {
    throw new Error('The hook did not record every push, so the figure means nothing.');
  }
  return [result];
}
