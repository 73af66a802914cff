import fc from 'fast-check';
import { describeWithRadicale, startRadicale } from '../support/calendar/radicale.js';
import { textOf, threeDestinations } from '../support/destinations.js';
import { kernelIn } from '../support/kernel.js';

const NOTION_FAULTS = [
  { kind: 'rate-limit', seconds: 0 },
  { kind: 'error', status: 502 },
  { kind: 'error', status: 502, stored: true },
  { kind: 'committed', withoutChildren: true },
  { kind: 'disconnect', stored: true },
  { kind: 'late' },
];
const CALENDAR_FAULTS = [
  'disconnected',
  'stored-then-502',
  'stored-then-disconnected',
  'disconnected-then-stored',
  '504-then-stored',
];

/** One entry a request, in order. Most are spared, so that faults also strike deep in a delivery. */
const faultsAmong = (faults, freq, maxLength) =>
  fc.array(
    fc.oneof({ weight: freq, arbitrary: fc.constant(undefined) }, fc.constantFrom(...faults)),
    { maxLength, size: 'max' },
  );

const schedules = fc.record({
  isLong: fc.boolean(),
  notionWrites: faultsAmong(NOTION_FAULTS, 1, 10),
  notionReads: faultsAmong(NOTION_FAULTS.slice(0, 2), 12, 30),
  calendarWrites: faultsAmong(CALENDAR_FAULTS, 1, 3),
  calendarReads: faultsAmong(CALENDAR_FAULTS.slice(0, 1), 6, 8),
  rounds: fc.array(fc.record({ lags: fc.boolean(), lands: fc.boolean(), amends: fc.boolean() }), {
    minLength: 1,
    maxLength: 3,
  }),
});

/** With 110 of them, a page takes several requests. */
function itemsOf(item, isLong, wording) {
  const details = Array.from({ length: 10 }, (_, line) => `- ${wording} ${line}`).join('\n');
  return Array.from({ length: isLong ? 10 : 1 }, (_, index) => ({
    ...item,
    title: `Item ${index}`,
    details,
  }));
}

describeWithRadicale('random faults', () => {
  test('200 seeded schedules each end with one whole copy of every item, or a question', async () => {
    const radicale = await startRadicale();
    const context = await threeDestinations(radicale);
    const { call } = kernelIn(context.world);
    const endings = [];
    try {
      for (const [index, schedule] of fc
        .sample(schedules, { seed: 7, numRuns: 200, unbiased: true })
        .entries()) {
        const date = new Date(Date.UTC(2025, 0, 1 + index)).toISOString().slice(0, 10);
        endings.push(...(await play(schedule, date, context, call)));
      }
    } finally {
      await radicale.stop();
    }
    // Otherwise the schedules would be too mild, or too harsh, to show anything.
    expect(endings.filter((status) => status === 'UNKNOWN').length).toBeGreaterThan(10);
    expect(endings.filter((status) => status === 'SYNCED').length).toBeGreaterThan(600);
  }, 1_200_000);
});

async function play(schedule, date, context, call) {
  const { notion, proxy } = context;
  const calendar = context.useCalendar();
  await call('add_note', { text: 'Work', date });
  const { proposedDraft } = await call('get_daily_activity', { date });
  const contentOf = (version) => ({
    workItems: itemsOf(proposedDraft.workItems[0], schedule.isLong, `v${version}`),
    nextActions: [date],
  });
  const { draftId } = (await call('save_daily_draft', { ...proposedDraft, ...contentOf(1) })).draft;
  let version = 1;
  const publish = () => call('publish_day', { draftId, version, selectedNextActionIndexes: [0] });
  const land = () => Promise.all([notion.landLateWrites(), proxy.release()]);

  notion.faultFor = ({ isWrite }) =>
    (isWrite ? schedule.notionWrites : schedule.notionReads).shift();
  proxy.decide = ({ method }) =>
    (method === 'PUT' ? schedule.calendarWrites : schedule.calendarReads).shift();
  for (const { lags, lands, amends } of schedule.rounds) {
    await (lags ? notion.lagQueries() : notion.catchUpQueries());
    await publish();
    await (lands && land());
    if (amends) {
      await call('amend_daily_draft', {
        draftId,
        expectedVersion: version,
        ...contentOf(version + 1),
      });
      version += 1;
    }
  }
  notion.faultFor = proxy.decide = () => undefined;
  await land();
  notion.catchUpQueries();
  const [journal, log, task, event] = (await publish()).targets.flatMap((target) => target.items);

  const lines = contentOf(version).workItems.flatMap(({ details }) => details.match(/v\d+ \d/g));
  const linesIn = (text) => text.match(/v\d+ \d/g);
  const logPages = context.logPages().filter(({ properties }) => properties.Date === date);
  const taskPages = context.taskPages().filter(({ properties }) => properties.Name === date);
  expectOneOrQuestion(date, journal, [linesIn(context.world.journal(date))], lines);
  expectOneOrQuestion(date, log, logPages.map(textOf).map(linesIn), lines);
  expectOneOrQuestion(
    date,
    task,
    taskPages.map(({ properties }) => properties.Name),
    date,
  );
  expectOneOrQuestion(
    date,
    event,
    calendar.events().map(({ notes }) => linesIn(notes)),
    lines,
  );
  [...logPages, ...taskPages].forEach(({ id }) => notion.person.trash(id));
  return [journal, log, task, event].map((item) => item.status);
}

function expectOneOrQuestion(date, { key, status, problem }, copies, whole) {
  const expected =
    status === 'UNKNOWN'
      ? { status, copies: [], fix: expect.stringContaining('--resolution') }
      : { status: 'SYNCED', copies: [whole], fix: undefined };
  expect({ date, key, status, copies, fix: problem?.fix }).toEqual({ date, key, ...expected });
}
