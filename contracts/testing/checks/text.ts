import type { WorkLog } from '../../work-log.js';
import { demand, shown } from '../finding.js';
import { logOrder } from '../order.js';
import { sampleLog } from '../sample-log.js';
import type { Check } from '../trial.js';

/** Plain words round the awkward ones, which tell whether a preview has the whole of a text. */
const [OPENING, CLOSING] = ['Alpha', 'Omega'];

/** Markup of chat, HTML, Markdown, JSON, forms, iCalendar and `String.replace`. */
const AWKWARD = '<!channel> <b>&amp; *b* _i_ `c` [l](u) --> "q" \\n a+b=c%20; $& 한글 🎉';

const LINE = `${OPENING} ${AWKWARD} ${CLOSING}`;
const LINES = `${OPENING} ${AWKWARD}\nEND:VEVENT\n# ${CLOSING}`;

function logWith(field: string, text: string, day: number): WorkLog {
  const textOf = (name: string): string => (name === field ? text : 'x');
  const item = { title: textOf('title'), details: textOf('details') };
  return sampleLog({
    workDate: `2024-06-${day}`,
    summary: textOf('summary'),
    sections: [{ repository: { name: textOf('repository name') }, items: [item] }],
    nextActions: [{ id: 'first', text: textOf('next action'), selected: false }],
  });
}

/** A destination may indent and wrap as it likes. */
function squeezed(text: string): string {
  return text.replace(/\s+/g, ' ');
}

const FIELDS = Object.entries({
  summary: LINES,
  'repository name': LINE,
  title: LINE,
  details: LINES,
  'next action': LINE,
});

const survivesAsText: Check = {
  name: 'awkward text survives as text',
  async run(trial) {
    const driver = await trial.open();
    let fieldsShown = 0;
    for (const [index, [field, text]] of FIELDS.entries()) {
      const order = logOrder(driver, logWith(field, text, 11 + index));
      const before = await trial.copies();
      await driver.deliver(order);
      const added = (await trial.copies()).filter((copy) => !before.includes(copy)).join('\n');
      const isPreviewed = `${order.item.title}\n${order.item.body}`.includes(CLOSING);
      fieldsShown += Number(isPreviewed);
      demand(
        !isPreviewed || squeezed(added).includes(squeezed(text)),
        `A ${field} of ${shown(text)} reached a reader as ${shown(added)}.`,
        'Escape every string of the log for the destination. Whatever you shorten, shorten in the preview.',
      );
      demand(
        isPreviewed || !added.includes(CLOSING),
        `The ${field} was published, and the preview did not show it.`,
        "Put all that you send in the item's `body`. It is what a person consents to.",
      );
    }
    demand(fieldsShown > 0, 'The preview shows no text of the log.', 'Put it in `body`.');
  },
};

export const TEXT_CHECKS = [survivesAsText];
