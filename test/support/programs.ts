/**
 * `describe` for a suite that needs a system program. Without the program the suite is skipped and
 * says how to install it, except under CI, where a skip would hide a gap and it fails instead.
 */
export function describeWith(program: { name: string; found: boolean; install: string }) {
  return (title: string, suite: () => void) => {
    if (program.found) {
      describe(title, suite);
      return;
    }
    const message = `"${title}" needs ${program.name}. Install it with: ${program.install}`;
    if (process.env.CI) {
      test(title, () => {
        throw new Error(message);
      });
    } else {
      process.stderr.write(`Skipped: ${message}\n`);
      describe.skip(title, suite);
    }
  };
}
