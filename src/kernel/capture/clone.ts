import type { CurrentSettings } from '../../platform/config/settings.js';
import type { Git } from '../../platform/git/git.js';
import { type CommitReader, openReader } from './commits/read-commits.js';
import { TrackingLog } from './pushes/tracking-log.js';
import type { Location } from './repositories/repository.js';

/** A location that has been opened for reading. */
export interface Clone {
  readonly location: Location;
  readonly reader: CommitReader;
  readonly tracking: TrackingLog;
}

export async function openClone(
  git: Git,
  location: Location,
  settings: CurrentSettings,
): Promise<Clone> {
  const [reader, tracking] = await Promise.all([
    openReader(git, location.path, settings),
    TrackingLog.read(git, location.path),
  ]);
  return { location, reader, tracking };
}
