import { Writable } from 'node:stream';

export interface Program {
  readonly version: string;
  /** The folder of the built files. */
  readonly directory: string;
  readonly stdout: Writable;
}

/**
 * Answers with the only way left to write to stdout. Anything else that prints, as an adapter may,
 * goes to stderr, where it cannot corrupt JSON-RPC or a `--json` result.
 */
export function claimStdout(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  // A reader that has gone, such as `head`, is no reason to abandon a delivery half-way.
  process.stdout.on('error', () => undefined);
  return new Writable({
    write(chunk: Buffer, _encoding, done) {
      write(chunk, () => done());
    },
  });
}
