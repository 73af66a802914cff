import { isAbsolute } from 'node:path';
import { Environment } from './environment.js';
import { DevLogError } from './errors.js';

/** For a server whose clients work in many folders. Where it was started means nothing to them. */
export class SharedEnvironment extends Environment {
  constructor(started: Environment) {
    super(started.detachedVariables, '/', started.programDirectory);
  }

  override resolvePath(path: string, base?: string): string {
    if (base === undefined && !isAbsolute(path) && !/^~(?:$|\/)/.test(path)) {
      throw new DevLogError(
        'NOT_A_REPOSITORY',
        'This server is shared, so it does not know which folder you are working in.',
        'Give "repo" as the absolute path of the repository.',
      );
    }
    return super.resolvePath(path, base);
  }
}
