import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { textOf, threeDestinations } from '../support/destinations.js';
import { connect, typeTheCode } from '../support/mcp.js';
import { inTerminal } from '../support/terminal.js';

const DATES = { Mon: '08', Tue: '09', Wed: '10', Thu: '11', Fri: '12' };

/** "Tue 23:40" in the week of 2026-06-08, in Berlin. */
function instantOf(moment: string) {
  const [day, time] = moment.split(' ');
  return `2026-06-${DATES[day]}T${time}:00+02:00`;
}

/** One person's machine, with three destinations, one MCP server and a clock that git shares. */
export async function openDesk(radicale) {
  const { world, calendar, logPages } = await threeDestinations(radicale, {
    timezone: 'Europe/Berlin',
  });
  world.env.CLOCK_OFFSET_FILE = world.path('clock');
  world.env.NODE_OPTIONS = `--import=${pathToFileURL(resolve('test/e2e/week-clock.mjs'))}`;

  function at(moment: string) {
    world.write('clock', String(Date.parse(instantOf(moment)) - Date.now()));
    world.env.GIT_AUTHOR_DATE = world.env.GIT_COMMITTER_DATE = instantOf(moment);
  }
  at('Mon 08:00');

  const { call, forms } = await connect(world, undefined, { answer: typeTheCode });
  async function agent(tool: string, input = {}) {
    const result = await call(tool, input);
    expect(result).toMatchObject({ ok: true });
    return result;
  }

  async function devlog(...words: string[]) {
    const result = await world.cli(words);
    expect(result).toMatchObject({ code: 0 });
    return result;
  }

  /** With a colleague's history in it, and pushed. */
  function project(name: string) {
    const repository = world.repository(name, { remote: true });
    const earlier = '2026-05-04T10:00:00Z';
    repository.commit('Start', { by: 'colleague@example.test', at: earlier });
    repository.push(undefined, { at: earlier });
    return repository;
  }

  /** Runs `devlog today` in a terminal, says yes, and answers with the screen. */
  async function review(...words: string[]) {
    const result = await inTerminal(world, ['today', ...words], [['Publish this log?', 'y\r']]);
    expect(result).toMatchObject({ code: 0, unanswered: [] });
    return result.screen;
  }

  /** The agent asks for approval, and then for each target. The person types each form's code. */
  async function publishThroughAgent({ draftId, version }) {
    await agent('approve_daily_draft', { draftId, version });
    for (const target of ['journal', 'notion', 'calendar']) {
      const request = { draftId, version, target };
      const { previewFingerprint } = await agent('preview_publication', request);
      const { status } = await agent('publish_draft', { ...request, previewFingerprint });
      expect(status).toBe('SYNCED');
    }
  }

  /** Every copy at each destination, in the order of their dates. */
  function copies() {
    const journal = readdirSync(join(world.home, 'journal')).flatMap((name) => {
      const date = name.replace('.md', '');
      const sections = world.journal(date).split('<!-- begin devlog').slice(1);
      return sections.map((text) => ({ date, text }));
    });
    const notion = logPages().map((page) => ({ date: page.properties.Date, text: textOf(page) }));
    const events = calendar.events().map(({ date, notes }) => ({ date, text: notes }));
    return [journal, notion, events].map((found) =>
      found.toSorted((a, b) => a.date.localeCompare(b.date)),
    );
  }

  return { at, agent, forms, devlog, project, review, publishThroughAgent, copies };
}
