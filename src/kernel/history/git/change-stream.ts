import { fieldParser } from './field-stream.js';

export interface FileChange {
  readonly path: string;
  /** Its earlier path, if it was renamed. */
  readonly source: string | undefined;
  /** Object ids. Undefined where the file is absent, and all zeros for a file not yet staged. */
  readonly before: string | undefined;
  readonly after: string | undefined;
  /** Neither a symbolic link nor a submodule, on either side. */
  readonly isRegular: boolean;
}

export interface RawCommit {
  readonly sha: string;
  readonly parents: readonly string[];
  readonly author: string;
  /** Names and addresses, as written and as `.mailmap` gives them. */
  readonly identities: string;
  /** ISO 8601, in the author's own offset. */
  readonly authored: string;
  readonly authoredAt: number;
  readonly committedAt: number;
  readonly subject: string;
  readonly body: string;
  readonly changes: FileChange[];
}

const PLACEHOLDERS = ['%H %at %ct %aI %P', '%aN', '<%aE> %an <%ae>', '%s', '%b'];

export const COMMIT_FORMAT = `--format=tformat:${PLACEHOLDERS.join('%x00')}`;

const ABSENT_MODE = '000000';
const NOT_REGULAR = /^1[26]/;

/** Reads the output of a git diff command with `--raw -z`. */
export function changeParser(take: (change: FileChange) => void): (chunk: Buffer) => void {
  let fields: string[] = [];
  return fieldParser((field) => {
    fields.push(field);
    const change = toChange(fields);
    if (change) {
      take(change);
      fields = [];
    }
  });
}

/**
 * Reads `git diff-tree --stdin --raw -z` in `COMMIT_FORMAT`. Fields are counted and never
 * recognised by their look, so no message or path can pass for something else.
 */
export function commitParser(commits: RawCommit[]): (chunk: Buffer) => void {
  let fields: string[] = [];
  let isChange = false;
  return fieldParser((field) => {
    if (fields.length === 0) {
      isChange = field.startsWith(':') || field.startsWith('\n:');
    }
    fields.push(field);
    const change = isChange ? toChange(fields) : undefined;
    if (change) {
      commits.at(-1)?.changes.push(change);
      fields = [];
    } else if (fields.length === PLACEHOLDERS.length) {
      commits.push(toCommit(fields));
      fields = [];
    }
  });
}

/** Undefined until all of its paths have come. */
function toChange([heading = '', first, second]: readonly string[]): FileChange | undefined {
  if (first === undefined) {
    return undefined;
  }
  const words = heading.slice(heading.indexOf(':') + 1).split(' ');
  const [modeBefore = '', modeAfter = '', before, after, status = ''] = words;
  const isRename = status.startsWith('R');
  const path = isRename ? second : first;
  if (path === undefined) {
    return undefined;
  }
  return {
    path,
    source: isRename ? first : undefined,
    before: modeBefore === ABSENT_MODE ? undefined : before,
    after: modeAfter === ABSENT_MODE ? undefined : after,
    isRegular: !NOT_REGULAR.test(modeBefore) && !NOT_REGULAR.test(modeAfter),
  };
}

function toCommit(fields: readonly string[]): RawCommit {
  const [heading = '', author = '', others = '', subject = '', body = ''] = fields;
  const [sha = '', authoredAt, committedAt, authored = '', ...parents] = heading.split(' ');
  return {
    sha,
    parents: parents.filter((parent) => parent !== ''),
    author,
    identities: `${author} ${others}`,
    // Git prints nothing usable for a malformed date.
    authored: /^\d{4}-/.test(authored) ? authored : '1970-01-01',
    authoredAt: Number(authoredAt) || 0,
    committedAt: Number(committedAt) || 0,
    subject,
    body,
    changes: [],
  };
}
