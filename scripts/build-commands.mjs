import { build } from 'esbuild';
import { BUNDLE_OPTIONS } from './bundle.mjs';

const COMMON_JS = { ...BUNDLE_OPTIONS, format: 'cjs', banner: {} };

const IMPORTER_APART = {
  name: 'importer-apart',
  setup(bundler) {
    bundler.onResolve({ filter: /\/import-module\.js$/ }, () => ({
      path: './import-module.cjs',
      external: true,
    }));
  },
};

/** The everyday commands as one CommonJS file, which src/bin/compiled-start.ts loads. */
export async function buildCommands() {
  await build({
    ...COMMON_JS,
    entryPoints: ['src/app/import-module.ts'],
    outfile: 'dist/import-module.cjs',
  });
  await build({
    ...COMMON_JS,
    entryPoints: ['src/surfaces/cli/command-line.ts'],
    outfile: 'dist/commands.cjs',
    plugins: [IMPORTER_APART],
    // Only the commands that src/bin/devlog.ts loads as modules reach these.
    external: [
      ...COMMON_JS.external,
      '*/mcp/stdio.js',
      '*/web/web-server.js',
      '*/compat/importing/operations.js',
    ],
  });
}
