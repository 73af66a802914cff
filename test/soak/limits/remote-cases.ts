import { join, resolve } from 'node:path';
import { serveFake } from '../../../contracts/testing/serve-fake.js';
import * as kakao from '../../../plugin-templates/kakaotalk/test/fake-kakao.js';
import * as slack from '../../../plugin-templates/slack/test/fake-slack.js';
import { startFaultProxy } from '../../support/calendar/fault-proxy.js';
import { startRadicale } from '../../support/calendar/radicale.js';
import { textOf as textOfPage } from '../../support/destinations.js';
import { startNotion } from '../../support/notion/index.js';
import { afterTest } from '../../support/temporary.js';
import {
  type Attempt,
  type Bench,
  type Case,
  listCase,
  listOf,
  MEBIBYTE,
  textCase,
  textOf,
} from './case.js';
import { fileCase } from './file-cases.js';
import { largestDraft, proposalIn } from './log-cases.js';

function useTarget({ world }: Bench, adapter: string, config: object, secret: string) {
  world.configure({ targets: { remote: { adapter, config } } });
  world.write(join(world.home, '.env'), `${secret}\n`, 0o600);
}

/** Saves, approves and publishes a draft. `change` is given the proposal's item. */
async function publishing(bench: Bench, change: (item) => object = () => ({})) {
  const { server } = bench;
  const proposal = await proposalIn(bench);
  const input = { ...proposal, ...change(proposal.workItems[0]) };
  async function send() {
    const saved = await server.call('save_daily_draft', input);
    if (!saved.ok) {
      return saved;
    }
    const approved = { draftId: saved.draft.draftId, version: 1 };
    await server.must('approve_daily_draft', approved);
    const request = { ...approved, target: 'remote' };
    const { previewFingerprint, ...preview } = await server.call('preview_publication', request);
    if (!preview.ok) {
      return preview;
    }
    const result = await server.call('publish_draft', { ...request, previewFingerprint });
    const { title, problem } = result.items?.[0] ?? {};
    return { ...result, ok: result.status === 'SYNCED', title, ...problem };
  }
  return { draft: input, send };
}

function holdsAll(text: string, { summary, workItems, nextActions }): boolean {
  const items = workItems.flatMap(({ title, details }) => [title, details]);
  const actions = nextActions.map((action) => action.text ?? action);
  return [summary, ...items, ...actions].every((part) => text.includes(part));
}

/** The fake refuses a request of over 100 blocks or 500 KB. */
async function toNotion(bench: Bench, change) {
  const { notion, workLogs, config } = await startNotion();
  useTarget(bench, 'notion', config, `NOTION_TOKEN=${notion.token}`);
  const page = () => notion.pages(workLogs.dataSourceId)[0];
  return { ...(await publishing(bench, change)), page };
}

async function largestToNotion(bench: Bench, items: number): Promise<Attempt> {
  const { draft, send, page } = await toNotion(bench, (item) => largestDraft(items, item));
  return { send, isWhole: () => holdsAll(textOfPage(page()), draft) };
}

const bulletsOf = (amount: number) => listOf(amount, (place) => `- ${place}`).join('\n');

async function blocksToNotion(bench: Bench, blocks: number): Promise<Attempt> {
  // Two headings and the summary come first. Each item is a heading and 24 bullets, or what is left.
  const itemsOf = (item) =>
    listOf(Math.ceil((blocks - 3) / 25), (place) => ({
      ...item,
      details: bulletsOf(Math.min(24, blocks - 4 - 25 * place)),
    }));
  const { send, page } = await toNotion(bench, (item) => ({ workItems: itemsOf(item) }));
  const isWhole = ({ ok }) => ok && page().blocks.length === blocks;
  return { send, isWhole, isBounded: isWhole };
}

async function bulletsToNotion(bench: Bench, bullets: number): Promise<Attempt> {
  const summary = bulletsOf(bullets);
  const { send, page } = await toNotion(bench, () => ({ summary }));
  const isBullet = ({ type }) => type === 'bulleted_list_item';
  return {
    send,
    isWhole: () => page().blocks.filter(isBullet).length === bullets,
    isBounded: () =>
      page().blocks.some(({ type, text }) => type === 'paragraph' && text === summary),
  };
}

let radicale;

/** Real Radicale, behind a proxy that can answer in its place. */
async function toCalendar(bench: Bench, settings = {}, change = undefined) {
  if (radicale === undefined) {
    radicale = await startRadicale();
    afterTest(radicale.stop);
  }
  const proxy = await startFaultProxy(radicale.url);
  afterTest(proxy.stop);
  const calendar = radicale.createCalendar();
  const config = { calendarUrl: proxy.through(calendar.url), username: radicale.username };
  useTarget(bench, 'caldav', { ...config, ...settings }, `CALDAV_PASSWORD=${radicale.password}`);
  return { ...(await publishing(bench, change)), proxy, events: calendar.events };
}

async function largestToCalendar(bench: Bench, items: number): Promise<Attempt> {
  const { draft, send, events } = await toCalendar(bench, {}, (item) => largestDraft(items, item));
  return { send, isWhole: () => holdsAll(events()[0].notes, draft) };
}

async function calendarTitle(bench: Bench, title: string): Promise<Attempt> {
  const { send, events } = await toCalendar(bench, { title });
  return { send, isWhole: () => events()[0].title === title };
}

/** Every search is answered with a listing of other events, each of two kibibytes. */
async function calendarAnswer(bench: Bench, mebibytes: number): Promise<Attempt> {
  const { send, proxy, events } = await toCalendar(bench);
  const data = `<C:calendar-data>${'BEGIN:VCALENDAR'.padEnd(1800, '\nX:other')}</C:calendar-data>`;
  const found = `<propstat><prop>${data}</prop><status>HTTP/1.1 200 OK</status></propstat>`;
  const entry = `<response><href>other.ics</href>${found}</response>`.padEnd(2048);
  const opening = '<multistatus xmlns="DAV:" xmlns:C="urn:ietf:params:xml:ns:caldav">';
  const listing = `${opening}${entry.repeat(mebibytes * 512 - 1)}</multistatus>`;
  const body = listing.padEnd(mebibytes * MEBIBYTE);
  const answer = { status: 207, headers: { 'content-type': 'text/xml' }, body };
  proxy.decide = ({ method }) => (method === 'REPORT' ? answer : undefined);
  return { send, isWhole: () => events().length === 1 };
}

/** The proxy says that every name before the wanted one is taken. */
async function eventNames(bench: Bench, wanted: number): Promise<Attempt> {
  const { send, proxy, events } = await toCalendar(bench);
  const isTaken = (path: string) => Number(/-(\d+)\.ics$/.exec(path)[1]) < wanted;
  proxy.decide = ({ method, path }) =>
    method === 'PUT' && isTaken(path) ? { status: 412 } : undefined;
  return {
    send,
    isWhole: () => events()[0].id.endsWith(`-${wanted}.ics`),
    isBounded: ({ code }) => code === 'EVENT_NAMES_EXHAUSTED' && events().length === 0,
  };
}

async function toNotifier(bench: Bench, name: string, fake, settings: object, secret: string) {
  const server = await serveFake(fake);
  afterTest(server.close);
  const adapter = resolve(`dist/templates/${name}/index.js`);
  useTarget(bench, adapter, { ...settings, baseUrl: server.url }, secret);
}

async function toSlack(bench: Bench, change = undefined) {
  const fake = new slack.FakeSlack();
  const settings = { channel: slack.CHANNEL };
  await toNotifier(bench, 'slack', fake, settings, `SLACK_BOT_TOKEN=${slack.TOKEN}`);
  return { ...(await publishing(bench, change)), fake };
}

/** A log whose items' details are of about that length in all. */
function logOf(length: number) {
  const detailsOf = (place: number) => textOf(Math.min(10_000, length - 10_000 * place), place + 1);
  return (item) => ({
    workItems: listOf(Math.ceil(length / 10_000), (place) => ({
      ...item,
      details: detailsOf(place),
    })),
  });
}

/** Its limit is approximate, since a message's sections end at a line. */
async function slackMessage(bench: Bench, length: number): Promise<Attempt> {
  const { draft, send, fake } = await toSlack(bench, logOf(length - 1000));
  const shown = () => fake.messages[0].blocks.map(({ text }) => text.text).join('');
  return {
    send,
    isWhole: () => holdsAll(shown(), draft),
    isBounded: ({ ok, title }) => ok && /shortened/.test(title) && /did not fit/.test(shown()),
  };
}

async function kakaoMessage(bench: Bench, length: number): Promise<Attempt> {
  const fake = new kakao.FakeKakao();
  const settings = { linkUrl: 'https://logs.example.test' };
  await toNotifier(bench, 'kakaotalk', fake, settings, `KAKAO_ACCESS_TOKEN=${kakao.TOKEN}`);
  // The heading, the summary and the item's title take the rest.
  const { draft, send } = await publishing(bench, logOf(length - 70));
  return {
    send,
    isWhole: () => holdsAll(fake.messages[0], draft),
    isBounded: ({ ok, title }) => ok && /shortened/.test(title) && fake.messages[0].endsWith('…'),
  };
}

/** Slack's fake, which turns down so many posts first and asks for a wait after each. */
async function waiting(bench: Bench, refusals: number, seconds: number): Promise<Attempt> {
  const { send, fake } = await toSlack(bench);
  const answer = fake.answer.bind(fake);
  const posts = [];
  fake.answer = (request: Request) =>
    fake.isWrite(request) && posts.push(Date.now()) <= refusals
      ? new Response('', { status: 429, headers: { 'retry-after': String(seconds) } })
      : answer(request);
  return {
    send,
    isWhole: () =>
      fake.messages.length === 1 && posts.at(-1) - posts[0] >= refusals * seconds * 1000,
    isBounded: ({ code }) => code === 'RATE_LIMITED' && posts.length === Math.min(refusals, 8),
  };
}

export const REMOTE_CASES: Case[] = [
  listCase('Full items of a draft that goes to Notion', 100, largestToNotion, 250),
  listCase('Blocks in a request to Notion, past which it is split', 100, blocksToNotion, 2500),
  listCase('Blocks of a text in Notion, past which it is one', 25, bulletsToNotion, 2500),
  listCase('Full items of a draft that goes to CalDAV', 100, largestToCalendar, 250),
  { ...textCase("A CalDAV event's title", 200, calendarTitle), far: 300_000 },
  fileCase('An answer of a CalDAV server', 32, calendarAnswer, 300),
  listCase("Names for a day's CalDAV event", 20, eventNames),
  {
    what: 'A Slack message, past which it is cut',
    limit: 12_000,
    unit: 'characters',
    far: 1_000_000,
    prepare: slackMessage,
  },
  {
    what: 'A KakaoTalk message, past which it is cut',
    limit: 200,
    unit: 'characters',
    far: 1_000_000,
    prepare: kakaoMessage,
  },
  listCase('Sends of an item', 8, (bench, sends) => waiting(bench, sends - 1, 0)),
  {
    what: 'A wait that a service asks for',
    limit: 60,
    unit: 'seconds',
    far: 86_400,
    prepare: (bench, seconds) => waiting(bench, 1, seconds),
  },
];
