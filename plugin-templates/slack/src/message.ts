import { type Item, renderPlainText, type WorkLog } from 'devlog-hub/contracts';

export interface Message {
  /** Shown in notifications. Slack parses it, so it holds none of the log's own words. */
  readonly text: string;
  readonly blocks: readonly object[];
}

const SECTION_LENGTH = 3000;
/** A message is reported to be refused at about 13,200 characters. */
const MAXIMUM_SECTIONS = 4;
/** A line, or as much of one as fits in a section even if every character needs an escape. */
const PIECE = /[^\n]{1,500}\n?|\n/gu;
const SHORTENED = '… The rest did not fit in one message.';

export function previewMessage(log: WorkLog): Item<Message> {
  const heading = `Work log, ${log.workDate}`;
  const all = intoSections(renderPlainText(log));
  const isShortened = all.length > MAXIMUM_SECTIONS;
  const sections = isShortened ? [...all.slice(0, MAXIMUM_SECTIONS), SHORTENED] : all;
  const blocks = [block('header', heading), ...sections.map((text) => block('section', text))];
  return {
    key: 'log',
    title: isShortened ? `${heading} (shortened)` : heading,
    body: sections.join('\n'),
    payload: { text: heading, blocks },
  };
}

/** Plain text, so that `*`, `_` and `:smile:` in a commit subject stay as they were typed. */
function block(type: 'header' | 'section', text: string): object {
  return { type, text: { type: 'plain_text', text: escape(text), emoji: false } };
}

/** Every mention and link starts with `<`, so after this `<!channel>` notifies nobody. */
function escape(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

function intoSections(text: string): string[] {
  const sections: string[] = [];
  let current = '';
  for (const piece of text.match(PIECE) ?? []) {
    if (escape(current + piece).length > SECTION_LENGTH) {
      sections.push(current);
      current = '';
    }
    current += piece;
  }
  return [...sections, current].map((each) => each.trimEnd()).filter((each) => each !== '');
}
