/** Cuts a stream of NUL-terminated fields into records, wherever the chunks happen to end. */
export async function* splitRecords(
  chunks: AsyncIterable<string> | Iterable<string>,
  fieldCount: number,
): AsyncGenerator<string[]> {
  let fields: string[] = [];
  let unfinished = '';
  for await (const chunk of chunks) {
    const pieces = chunk.split('\0');
    const last = pieces.pop() ?? '';
    for (const piece of pieces) {
      fields.push(unfinished + piece);
      unfinished = '';
      if (fields.length === fieldCount) {
        yield fields;
        fields = [];
      }
    }
    unfinished += last;
  }
}
