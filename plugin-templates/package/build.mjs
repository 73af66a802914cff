import { build } from 'esbuild';

// Everything is bundled, so that the adapter installs with no dependencies.
await build({
  entryPoints: { index: 'src/index.ts', fake: 'test/fake.ts' },
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  // A bundled CommonJS library still requires Node's own modules.
  banner: {
    js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
  },
});
