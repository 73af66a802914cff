import fc from 'fast-check';
import { planBody } from '../../../adapters/notion/body-plan.js';
import { failureOfNetwork } from '../../../adapters/notion/network-failure.js';
import { Pacer } from '../../../adapters/notion/pacer.js';
import { renderLog } from '../../../adapters/notion/render.js';
import { formatStamp, parseStamp } from '../../../adapters/notion/stamp.js';
import { digest, richText } from '../../../adapters/notion/text.js';
import { signal, textsOf, workLog } from './harness.js';

const holds = (property) => fc.assert(property, { seed: 1, numRuns: 200 });

test('text is split within the limit, whole, and never inside a character', () => {
  const run = fc.tuple(fc.constantFrom('a', '😀', '가', '\n'), fc.nat(2100));
  holds(
    fc.property(fc.array(run, { maxLength: 5 }), (runs) => {
      const text = runs.map(([character, count]) => character.repeat(count)).join('');
      const pieces = richText(text).map((piece) => piece.text.content);
      expect(pieces.join('')).toBe(text);
      expect(pieces.every((piece) => piece.length <= 2000 && piece.isWellFormed())).toBe(true);
    }),
  );
});

test('what cannot be stored is replaced where the preview shows it', () => {
  expect(renderLog(workLog({ summary: 'a\0b\ud83dc' }), '').body).toContain('a\ufffdb\ufffdc');
});

test('rendering loses nothing but blank space and the dashes of list entries', () => {
  const text = fc.string({
    unit: fc.constantFrom('- ', '-', 'a', 'b', ' ', '\n', '\r\n'),
    size: 'medium',
  });
  const squeeze = (value) => value.replace(/\s/g, '');
  holds(
    fc.property(text, (summary) => {
      const { body } = renderLog(workLog({ summary, sections: [], nextActions: [] }), '');
      expect(squeeze(body)).toBe(squeeze(`## Summary${summary}`));
    }),
  );
});

test('prose between list entries keeps its lines and indentation', () => {
  const { payload } = renderLog(workLog({ summary: 'one\n\ntwo\n- a\n  more\n- b' }), '');
  expect(textsOf(payload).slice(1, 5)).toEqual(['one\n\ntwo', 'a', '  more', 'b']);
});

test('a stamp reads back as it was written', () => {
  const digests = fc.array(fc.string().map(digest));
  const stamp = fc.record({
    marker: fc.stringMatching(/^[a-z0-9:-]{1,64}$/),
    state: fc.stringMatching(/^[0-9a-f]{32}$/),
    fields: digests,
    blocks: digests,
    retired: digests,
    writers: digests,
  });
  holds(fc.property(stamp, (one) => expect(parseStamp(formatStamp(one))).toEqual({ ...one })));
});

test('a plan reaches the wanted body, and planning again part-way gives the rest of it', () => {
  const body = fc.array(fc.constantFrom('a', 'b', 'c'));
  holds(
    fc.property(body, body, (present, wanted) => {
      const blocks = present.map((value, index) => ({ id: `${index}`, digest: value }));
      const steps = planBody(blocks, wanted);
      for (const [index, step] of steps.entries()) {
        expect(planBody(blocks, wanted)).toEqual(steps.slice(index));
        const at = blocks.findIndex(({ id }) => id === (step.id ?? step.afterId));
        if (step.kind === 'remove') {
          blocks.splice(at, 1);
        } else {
          const added = wanted.slice(step.start, step.end);
          blocks.splice(at + 1, 0, ...added.map((value) => ({ id: 'new', digest: value })));
        }
      }
      expect(blocks.map((block) => block.digest)).toEqual(wanted);
    }),
  );
});

test.each([
  [{ code: 'ENOTFOUND', syscall: 'getaddrinfo' }, false],
  [{ code: 'ECONNREFUSED', errors: [{ syscall: 'connect' }, { syscall: 'connect' }] }, false],
  [{ code: 'CERT_HAS_EXPIRED' }, false],
  [{ code: 'ECONNRESET', syscall: 'read' }, true],
  [undefined, true],
])('after the network error %j a write is in doubt: %s', (cause, inDoubt) => {
  expect(failureOfNetwork({ cause }, 'https://example.test').facts).toEqual({ inDoubt });
});

test('a turn taken through one pacer makes the next wait, until it is aborted', async () => {
  await Pacer.sharedBy('integration').takeTurn(20_000, signal);
  const next = Pacer.sharedBy('integration').takeTurn(0, AbortSignal.timeout(1));
  await expect(next).rejects.toMatchObject({ code: 'NOTION_TIMEOUT' });
});
