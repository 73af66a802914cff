import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { IDLE_HOURS, MAXIMUM_SESSIONS, Sessions } from '../../../src/surfaces/web/sessions.js';

function setUp() {
  const time = { ms: 0 };
  const closed = [];
  const sessions = new Sessions({ now: () => new Date(time.ms) });
  function open(id: string, response = new PassThrough()) {
    sessions.add(id, { close: async () => void closed.push(id) }, response);
    return response;
  }
  return { time, closed, sessions, open };
}

test('at the limit an idle session gives way, and one in use never does', async () => {
  const { closed, open } = setUp();
  const responses = Array.from({ length: MAXIMUM_SESSIONS }, (_, index) => open(String(index)));
  expect(() => open('refused')).toThrow(`All ${MAXIMUM_SESSIONS} sessions are in use`);
  await once(responses[7].destroy(), 'close');
  open('admitted');
  expect(closed).toEqual(['7']);
});

test('a session expires when idle, also if its client left before it began', async () => {
  const { time, closed, sessions, open } = setUp();
  const gone = new PassThrough();
  await once(gone.destroy(), 'close');
  open('left early', gone);
  open('listening');
  await nextTurn();
  time.ms = IDLE_HOURS * 3_600_000 + 1;
  expect(() => sessions.use('left early', new PassThrough())).toThrow('This session has ended.');
  expect(closed).toEqual(['left early']);
});
