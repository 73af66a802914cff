export const REDACTED = '[REDACTED]';

/** Shapes that are a credential wherever they stand. */
const TOKENS = [
  /\bsk-(?=[\w-]{0,40}(?:\d|[A-Za-z]{16}))[\w-]{8,}/g,
  /\b[sr]k_(?:live|test)_\w{10,}/g,
  /\b(?:gh[pousr]_|github_pat_|glpat-)[\w-]{8,}/g,
  /\b(?:npm|ntn|secret)_[A-Za-z\d]{30,}/g,
  /\bxox[abeprs]-[\w-]{10,}/g,
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /\bAIza[\w-]{30,}/g,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/g,
];

const SECRET_NAME = '(?:token|passw(?:or)?d|secret|(?:api|access|secret|private)[-_ ]?key)["\']?';
const QUOTED = `"[^"\\n]{1,200}"|'[^'\\n]{1,200}'`;
/** "token: refresh it early" is a sentence, so a bare word counts only if it looks random. */
const RANDOM_LOOKING = '(?=\\S{0,40}\\d)\\S{6,}|\\S{24,}';

/** An empty value, or a number of a model's tokens. */
const HARMLESS = '(?:null|nil|none|undefined|true|false|(?<=token ?= ?)\\d{1,5})\\b';

/** Values that are a credential because of what precedes them, which is kept. */
const LABELLED_VALUES = [
  /(:\/\/)[^\s/]{1,500}:[^\s/]{1,500}(?=@)/g,
  /(https?:\/\/)[^\s/:]{1,500}(?=@)/gi,
  new RegExp(`(\\bBearer )(?!OAuth\\d)(?:${RANDOM_LOOKING})`, 'gi'),
  new RegExp(`(${SECRET_NAME} ?= ?)(?:${QUOTED}|(?!${HARMLESS})[^\\s=>]\\S*)`, 'gi'),
  new RegExp(`(${SECRET_NAME} )(?=\\S{0,40}\\d)[\\w+/=]{24,}`, 'gi'),
  new RegExp(`(${SECRET_NAME}: ?)(?:${QUOTED}|${RANDOM_LOOKING})`, 'gi'),
];

/** Most text holds no credential, and one search shows that sooner than fourteen replacements. */
const ANY = new RegExp([...LABELLED_VALUES, ...TOKENS].map(({ source }) => source).join('|'), 'i');

/** Removes what looks like a credential. It errs towards leaving prose alone. */
export function scrub(text: string): string {
  if (!ANY.test(text)) {
    return text;
  }
  let scrubbed = text;
  for (const pattern of LABELLED_VALUES) {
    scrubbed = scrubbed.replace(pattern, `$1${REDACTED}`);
  }
  for (const pattern of TOKENS) {
    scrubbed = scrubbed.replace(pattern, REDACTED);
  }
  return scrubbed;
}
