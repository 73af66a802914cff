import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { builtBridge } from '../../../adapters/apple-calendar/build.js';
import { afterTest, temporaryDirectory } from '../../support/temporary.js';

const MAC = { platform: 'darwin', release: '23.0.0' };
const { signal } = new AbortController();

/** Fakes of Apple's tools: they show how the real ones are called, not that the Swift compiles. */
function fakeTools({ codesign = '' } = {}) {
  const directory = temporaryDirectory();
  const log = join(directory, 'log');
  const xcrun = 'while [ "$1" != -o ]; do shift; done; echo program > "$2"';
  for (const [name, script] of Object.entries({ xcrun, codesign })) {
    const source = `#!/bin/sh\necho ${name} "$@" >> "${log}"\n${script}\n`;
    writeFileSync(join(directory, name), source, { mode: 0o755 });
  }
  const { PATH } = process.env;
  process.env.PATH = `${directory}:${PATH}`;
  afterTest(() => (process.env.PATH = PATH));
  return () => readFileSync(log, 'utf8').trim().split('\n');
}

test('the bridge is compiled with its usage description and signed, once', async () => {
  const calls = fakeTools();
  const data = join(temporaryDirectory(), 'Application Support');

  const program = await builtBridge(data, signal, MAC);

  expect(await builtBridge(data, signal, MAC)).toBe(program);
  expect(program.startsWith(data)).toBe(true);
  expect(readdirSync(dirname(program))).toEqual(['devlog-calendar-bridge']);
  expect(calls()).toEqual([
    expect.stringMatching(/^xcrun swiftc .*__info_plist -Xlinker .*Info\.plist .*main\.swift/),
    expect.stringMatching(/^codesign /),
  ]);
});

test("a failed build gives the tool's words and leaves no program behind", async () => {
  fakeTools({ codesign: 'echo cannot sign >&2; exit 1' });
  const data = temporaryDirectory();

  await expect(builtBridge(data, signal, MAC)).rejects.toMatchObject({
    code: 'BRIDGE_NOT_BUILT',
    message: expect.stringContaining('cannot sign'),
    fix: expect.stringContaining('xcode-select --install'),
  });
  expect(readdirSync(data, { recursive: true }).join()).not.toContain('devlog-calendar-bridge');
});

test.each([
  { platform: 'linux', release: '6.1.0' },
  { platform: 'darwin', release: '22.6.0' },
])('on %j the error points to CalDAV', async (system) => {
  await expect(builtBridge(temporaryDirectory(), signal, system)).rejects.toMatchObject({
    code: 'UNSUPPORTED_PLATFORM',
    fix: expect.stringContaining('CalDAV'),
  });
});
