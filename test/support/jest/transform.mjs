import { createHash } from 'node:crypto';
import { transformSync, version } from 'esbuild';

const OPTIONS = {
  loader: 'ts',
  format: 'esm',
  target: 'node20',
  sourcemap: true,
  sourcesContent: false,
  tsconfigRaw: { compilerOptions: { experimentalDecorators: true } },
};

/** Strips types with the compiler that builds the product. `npm run lint` checks them. */
export default {
  process: (source, path) => transformSync(source, { ...OPTIONS, sourcefile: path }),
  getCacheKey: (source, path, { instrument }) =>
    createHash('sha256')
      .update(JSON.stringify([version, OPTIONS, instrument, path, source]))
      .digest('hex'),
};
