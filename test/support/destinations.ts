import { startFaultProxy } from './calendar/fault-proxy.js';
import { startNotion } from './notion/index.js';
import { afterTest } from './temporary.js';
import { World } from './world.js';

/** A world that publishes to Markdown, the Notion fake, and real Radicale behind a fault proxy. */
export async function threeDestinations(radicale, settings = {}) {
  const { notion, workLogs, tasks, config } = await startNotion();
  const proxy = await startFaultProxy(radicale.url);
  afterTest(() => proxy.stop());
  const world = new World();
  const setSecrets = ({ token = notion.token, password = radicale.password } = {}) =>
    world.write(`${world.home}/.env`, `NOTION_TOKEN=${token}\nCALDAV_PASSWORD=${password}\n`);

  function useCalendar(options?) {
    const calendar = radicale.createCalendar(options);
    const targets = {
      journal: { adapter: 'markdown' },
      notion: { adapter: 'notion', config },
      calendar: {
        adapter: 'caldav',
        config: { calendarUrl: proxy.through(calendar.url), username: radicale.username },
      },
    };
    world.configure({ ...settings, targets });
    return calendar;
  }
  setSecrets();
  return {
    world,
    notion,
    workLogs,
    proxy,
    setSecrets,
    useCalendar,
    calendar: useCalendar(),
    logPages: () => notion.pages(workLogs.dataSourceId),
    taskPages: () => notion.pages(tasks.dataSourceId),
  };
}

export const textOf = (page) => page.blocks.map((block) => block.text).join('\n');
