import caldav from '../../../adapters/caldav/index.js';
import { drive } from '../../support/calendar/driver.js';
import { startFaultProxy } from '../../support/calendar/fault-proxy.js';
import { startRadicale } from '../../support/calendar/radicale.js';
import { fakeHost } from '../../support/host.js';
import { afterTest, temporaryDirectory } from '../../support/temporary.js';

export const XML = { 'content-type': 'application/xml' };

/** Starts Radicale for the enclosing suite. Each `prepare` gives a new calendar behind a proxy. */
export function useRadicale() {
  let radicale;
  beforeAll(async () => {
    radicale = await startRadicale();
  });
  afterAll(() => radicale?.stop());

  async function startProxy() {
    const proxy = await startFaultProxy(radicale.url);
    afterTest(proxy.stop);
    return proxy;
  }

  return async function prepare({ password = radicale.password, ...calendarOptions } = {}) {
    const calendar = radicale.createCalendar(calendarOptions);
    const proxy = await startProxy();
    const host = fakeHost(temporaryDirectory(), { CALDAV_PASSWORD: password });
    const config = { calendarUrl: proxy.through(calendar.url), username: radicale.username };
    const open = (changes = {}) => drive(caldav, { ...config, ...changes }, host);
    const description = { name: 'caldav', config, password };
    const target = await open();
    return { radicale, calendar, proxy, startProxy, host, config, open, target, description };
  };
}
