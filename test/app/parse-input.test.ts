import { parseInput } from '../../src/app/parse-input.js';
import { updateDailyDraft } from '../../src/kernel/drafts/draft-operations.js';

const parse = (changes: object) => () =>
  parseInput(updateDailyDraft.input, {
    draftId: crypto.randomUUID(),
    expectedVersion: 1,
    ...changes,
  });

test('a value that may be a text or an object is told what is wrong with it', () => {
  const long = 'x'.repeat(1001);
  expect(parse({ nextActions: [long] })).toThrow('nextActions[0]: Over the limit of 1,000');
  expect(parse({ nextActions: [{ text: long }] })).toThrow('text: Over the limit of 1,000');
});

test('a flood of wrong values is refused by its number, also inside a string', () => {
  const workItems = Array(5).fill({ sourceEventIds: Array(50_000).fill(0) });
  expect(parse({ workItems })).toThrow('over the limit of 200,000 values');
  expect(parse({ workItems: JSON.stringify(workItems) })).toThrow('limit of 200,000 values');
});
