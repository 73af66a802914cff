import { build } from 'esbuild';
import { BUNDLE_OPTIONS } from './bundle.mjs';

const IMPORTER_APART = {
  name: 'importer-apart',
  setup(bundler) {
    bundler.onResolve({ filter: /\/import-module\.js$/ }, () => ({
      path: './import-module.cjs',
      external: true,
    }));
  },
};

function bundle(name, entryPoint, { unreached = [], plugins = [] } = {}) {
  return build({
    ...BUNDLE_OPTIONS,
    format: 'cjs',
    banner: {},
    entryPoints: [entryPoint],
    outfile: `dist/${name}.cjs`,
    external: [...BUNDLE_OPTIONS.external, ...unreached],
    plugins,
  });
}

/** One CommonJS file loads sooner than modules do, and only it can start from V8's compiled code. */
export function buildCommonJs() {
  return Promise.all([
    bundle('compiled-start', 'src/bin/compiled-start.ts'),
    bundle('commands', 'src/surfaces/cli/command-line.ts', {
      unreached: ['*/mcp/stdio.js', '*/web/web-server.js', '*/compat/importing/operations.js'],
      plugins: [IMPORTER_APART],
    }),
    bundle('import-module', 'src/app/import-module.ts'),
    bundle('history', 'src/surfaces/cli/history-line.ts', {
      unreached: ['./kernel.js', '@clack/prompts', '*/annotations/operations.js'],
    }),
    bundle('hook', 'src/surfaces/hooks/run-hook.ts'),
  ]);
}
