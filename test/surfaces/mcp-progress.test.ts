import { progressReporter } from '../../src/surfaces/mcp/progress.js';

test('progress only grows, and ends when the request is cancelled', () => {
  const sent = [];
  const cancellation = new AbortController();
  const mcpReq = {
    _meta: { progressToken: 0 },
    signal: cancellation.signal,
    notify: async ({ params }) => sent.push([params.progress, params.total]),
  };
  const report = progressReporter({ mcpReq });

  report('Indexing', { done: 5, total: 5 });
  report('Indexing again', { done: 1, total: 2 });
  cancellation.abort();
  report('Too late');

  expect(sent).toEqual([
    [5, 5],
    [6, 6],
  ]);
});
