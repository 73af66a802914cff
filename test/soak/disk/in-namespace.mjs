import { loadPhases } from '../load.mjs';

const { tryDiskFaults, runPhase, cleanUp } = await loadPhases();
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => cleanUp().finally(() => process.exit(1)));
}
process.exitCode = (await runPhase(tryDiskFaults)) ? 0 : 1;
