const ID_LINE = /^Local DevLog Calendar ID:\s*(\S+)\s*$/gm;

/** The id that Local DevLog gave a day's event. */
export function localDevLogId(workDate: string, timezone: string): string {
  return `local-devlog:daily:${workDate}:${encodeURIComponent(timezone)}:calendar`;
}

export function localDevLogIdsIn(notes: string): string[] {
  return [...notes.matchAll(ID_LINE)].flatMap((match) => match[1] ?? []);
}
