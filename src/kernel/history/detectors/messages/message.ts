const LONGEST_SUBJECT = 500;
const LONGEST_BODY = 8000;
/** Bullets, emoji, `[tags]`, ticket numbers and one `type(scope):` other than `revert:`. */
const LABELS =
  /^(?:[^\p{L}\p{N}[(]|\[(?!revert)[^\]]*\]|[A-Z]+-\d+\b)*(?:(?!revert)[\w./()-]+(?: \([^)]*\))?!?: +)?\[?/iu;

export function boundedSubject(subject: string): string {
  return subject.slice(0, LONGEST_SUBJECT).trim();
}

export function boundedBody(body: string): string {
  return body.slice(0, LONGEST_BODY).replaceAll('\r', '').trim();
}

export function withoutLabels(subject: string): string {
  return boundedSubject(subject).replace(LABELS, '');
}
