/** `Map.groupBy`, which Node 20 lacks. Groups come in the order of their first member. */
export function groupBy<Member, Key>(
  members: Iterable<Member>,
  keyOf: (member: Member) => Key,
): Map<Key, [Member, ...Member[]]> {
  const groups = new Map<Key, [Member, ...Member[]]>();
  for (const member of members) {
    const key = keyOf(member);
    const group = groups.get(key);
    if (group) {
      group.push(member);
    } else {
      groups.set(key, [member]);
    }
  }
  return groups;
}

export function unique<Member>(members: Iterable<Member>): Member[] {
  return [...new Set(members)];
}

export function* chunks<Member>(members: readonly Member[], size: number): Generator<Member[]> {
  for (let start = 0; start < members.length; start += size) {
    yield members.slice(start, start + size);
  }
}

/** Orders by code unit, so that the result depends on no locale. */
export function byText<Member>(
  keyOf: (member: Member) => string,
): (a: Member, b: Member) => number {
  return (a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b));
}
