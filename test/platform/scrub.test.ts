import fc from 'fast-check';
import { REDACTED, scrub } from '../../src/platform/scrub.js';

const RANDOM = 'a1B2c3D4'.repeat(5);

/** One for each pattern that `scrub` has. */
const CREDENTIALS = [
  `sk-${RANDOM}`,
  `rk_live_${RANDOM}`,
  `ghp_${RANDOM}`,
  `npm_${RANDOM}`,
  `xoxb-${RANDOM}`,
  `AKIA${'A2'.repeat(8)}`,
  `AIza${RANDOM}`,
  `eyJ${RANDOM}.${RANDOM}.${RANDOM}`,
  'postgres://me:word@db.test',
  'https://word@git.test',
  'Bearer hunter22',
  'password=swordfish',
  `api key ${RANDOM}`,
  'secret: "two words"',
];

/** What the patterns make an exception for. */
const PROSE = ['Bearer OAuth2', 'token=4096', 'secret = null', 'token: refresh', 'sk-learn'];

/** The last three fold to ASCII letters under some flags, and not under others. */
const CHARACTERS = ['a', 'Z', '7', ' ', '\n', '-', '_', '=', '/', '"', 'ſ', '\u212a', 'İ'];

const SPELLINGS: ((text: string) => string)[] = [
  (text) => text,
  (text) => text.toUpperCase(),
  (text) => text.toLowerCase(),
];

/** No pattern reaches back across this. */
const APART = '\n\n';

const piece = fc
  .record({
    whole: fc.constantFrom(...CREDENTIALS, ...PROSE),
    length: fc.option(fc.nat({ max: 45 }), { nil: undefined, freq: 2 }),
    spell: fc.constantFrom(...SPELLINGS),
    lead: fc.string({ unit: fc.constantFrom(...CHARACTERS), maxLength: 2 }),
  })
  .map(({ whole, length, spell, lead }) => lead + spell(whole.slice(0, length)));

// A credential after the text takes it past the first search, so that every pattern is run on it.
test('the quick search for any credential hides none that a pattern would remove', () => {
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1, maxLength: 2 }), (pieces) => {
      const text = pieces.join('');
      expect(scrub(text) + APART + REDACTED).toBe(scrub(`${text}${APART}ghp_${RANDOM}`));
    }),
    { seed: 1, numRuns: 3000 },
  );
});
