// npm leaves a .gitignore out of a package, and tools act on a package.json or tsconfig.json
// wherever they find one. So these are written from here, and are not files of the templates.

export const VENDOR_FOLDER = 'vendor/devlog-hub';

/** DevLog's own package.json, from which a new package takes its versions. */
export interface ProductManifest {
  readonly version: string;
  readonly license: string;
  readonly engines: object;
  readonly devDependencies: Readonly<Record<string, string>>;
}

const TOOLS = ['@types/node', 'esbuild', 'typescript', 'zod'];

const TSCONFIG = {
  compilerOptions: {
    target: 'ES2023',
    lib: ['ES2023'],
    module: 'NodeNext',
    types: ['node'],
    strict: true,
    noUncheckedIndexedAccess: true,
    verbatimModuleSyntax: true,
    skipLibCheck: true,
    noEmit: true,
  },
  include: ['src', 'test'],
};

/** The text of each, by its path in the new package. */
export function generatedFiles(name: string, product: ProductManifest): Record<string, string> {
  return {
    'package.json': asJson(adapterManifest(name, product)),
    'tsconfig.json': asJson(TSCONFIG),
    '.gitignore': '/node_modules\n/dist\n*.tgz\n.env\n',
    [`${VENDOR_FOLDER}/package.json`]: asJson(contractsManifest(product)),
  };
}

function adapterManifest(name: string, { engines, devDependencies }: ProductManifest): object {
  const tools = Object.entries(devDependencies).filter(([tool]) => TOOLS.includes(tool));
  return {
    name,
    version: '0.1.0',
    description: 'An adapter for DevLog.',
    type: 'module',
    engines,
    exports: './dist/index.js',
    files: ['dist/index.js'],
    devlog: { fake: './dist/fake.js' },
    scripts: {
      build: 'tsc && node build.mjs',
      prepack: 'npm run build',
      pretest: 'npm run build',
      test: 'node --test test/*.test.mjs',
    },
    // A copy, so that the package builds wherever DevLog was installed from, and after it has moved.
    devDependencies: { ...Object.fromEntries(tools), 'devlog-hub': `file:${VENDOR_FOLDER}` },
  };
}

function contractsManifest({ version, license }: ProductManifest): object {
  return {
    name: 'devlog-hub',
    version,
    license,
    private: true,
    type: 'module',
    exports: {
      './contracts': { types: './types/index.d.ts', default: './index.js' },
      './contracts/testing': { types: './types/testing/index.d.ts', default: './testing.js' },
    },
  };
}

function asJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
