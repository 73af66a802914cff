import { join } from 'node:path';
import { importSource } from '../../scripts/bundle.mjs';
import { startServer } from './history-process.mjs';
import { compare, timed } from './measure.mjs';
import { userIn } from './work-hooks.mjs';

const PAIRS = 301;
const MATCHES = 10;

/** A warm server over one repository with so many decisions, 30 tasks and 3 blockers. */
async function serverWith(amount, { program, scratch }) {
  const { seedDecisions } = await importSource('test/bench/seed-work.ts');
  const { env, repository } = userIn(join(scratch, String(amount)));
  const repo = repository('api');
  const server = await startServer(program, env);
  const save = async (kind, input) => (await server.call(`save_${kind}`, { repo, ...input })).item;
  const model = await save('decision', { title: 'Model', decision: 'Model' });
  await seedDecisions(env, model, amount - MATCHES - 1);
  for (let number = 0; number < MATCHES; number += 1) {
    await save('decision', {
      title: `Shard ${number}`,
      decision: 'By tenant w1q',
      commitHash: 'HEAD',
    });
  }
  for (let number = 0; number < 33; number += 1) {
    await save(number < 3 ? 'blocker' : 'task', { title: `Item ${number}` });
  }

  const search = () => server.call('find_work', { repo, query: 'tenant shard' });
  // Nearly every record has "w1q", so a long list must be joined with a short one.
  const wideSearch = () => server.call('find_work', { repo, query: 'w1q shard' });
  const briefing = () => server.call('start_session', { repo });
  const { decisions, omitted, notice } = await briefing();
  const isRight = decisions.length + omitted.decisions === amount && notice === undefined;
  if (!isRight || (await search()).total !== MATCHES) {
    throw new Error('The answers are wrong, so the figures would mean nothing.');
  }
  return { server, search, wideSearch, briefing, ping: () => server.call('ping') };
}

export async function workScale(context) {
  const small = await serverWith(10_000, context);
  const large = await serverWith(100_000, context);
  const against = (name, target, subject, baseline) =>
    compare({
      name,
      target,
      pairs: PAIRS,
      subject: () => timed(subject),
      baseline: () => timed(baseline),
    });
  const results = [];
  for (const [label, job] of [
    ['A selective search', 'search'],
    ['A search that adds a word of nearly every record', 'wideSearch'],
    ['A briefing', 'briefing'],
  ]) {
    results.push(
      await against(`${label} at 10,000 decisions, against ping`, 20, small[job], small.ping),
      await against(`${label} at 100,000, against 10,000`, 3, large[job], small[job]),
    );
  }
  await Promise.all([small.server.stop(), large.server.stop()]);
  return results;
}
