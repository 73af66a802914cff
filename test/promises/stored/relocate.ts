import { createHash } from 'node:crypto';

/** Stands in a stored release for the folder that it was made in. */
export const STORED_ROOT = '/home/me';

const HOOK = /^(#!\/bin\/sh\n# DevLog \S+ hook )[\da-f]{16}\n([^]*)$/;

/**
 * Moves the paths in a stored text. Hooks and exports seal theirs with checksums, which are made
 * again by the released rules. Those are written out here, so that they do not follow the product.
 */
export function relocate(text: string, from: string, to: string): string {
  const moved = text.replaceAll(from, to);
  const [, header, body] = HOOK.exec(moved) ?? [];
  if (header) {
    return `${header}${checksumOf(body)}\n${body}`;
  }
  return moved.startsWith('{"type":"devlog-export"')
    ? moved.split('\n').map(seal).join('\n')
    : moved;
}

function seal(line: string): string {
  return line.replace(/"check":"[\da-f]{16}"\}$/, () => {
    const { type, data } = JSON.parse(line);
    return `"check":"${checksumOf([type, data])}"}`;
  });
}

function checksumOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);
}
