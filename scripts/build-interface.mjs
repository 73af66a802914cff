import { copyFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const SOURCE = 'src/surfaces/ui';

/** Bundles the interface twice: as the local page's files, and as the App's one document. */
export async function buildInterface(version) {
  const options = {
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
    metafile: true,
    logLevel: 'warning',
    outdir: 'dist/ui',
    loader: { '.woff2': 'dataurl' },
    define: { DEVLOG_VERSION: JSON.stringify(version) },
  };
  const entryPointsOf = (name) =>
    [`main.tsx`, `${name}.css`].map((file) => ({ in: `${SOURCE}/${name}/${file}`, out: name }));
  const [page, app] = await Promise.all([
    build({ ...options, entryPoints: entryPointsOf('page') }),
    build({ ...options, entryPoints: entryPointsOf('app'), write: false }),
  ]);
  copyFileSync(`${SOURCE}/page/page.html`, 'dist/ui/page.html');
  writeFileSync('dist/ui/app.html', appDocument(app.outputFiles));
  return [page, app];
}

/** esbuild escapes closing tags in what it writes, so that it can stand inside them. */
function appDocument(files) {
  const textOf = (ending) => files.find(({ path }) => path.endsWith(ending)).text;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>DevLog draft</title>
<style>${textOf('.css')}</style>
</head>
<body><script type="module">${textOf('.js')}</script></body>
</html>
`;
}
