import { diskPhase } from './disk/namespace.js';
import { killsPhase } from './kills/phase.js';
import { limitsPhase } from './limits/phase.js';

export { tryDiskFaults } from './disk/faults.js';

/** Each prints its checks, and answers whether all of them held. */
export const PHASES = { kills: killsPhase, disk: diskPhase, limits: limitsPhase };
