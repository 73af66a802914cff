import { type Bench, type Case, listCase, listOf, textCase } from './case.js';

/** A question, of which nothing is stored. It must be answered, with that field. */
function asking({ server, repository }: Bench, tool: string, input: object, field: string) {
  return {
    send: () => server.call(tool, { repo: repository.path, ...input }),
    isWhole: (answer) => field in answer,
  };
}

export const HISTORY_CASES: Case[] = [
  textCase('A note on a commit', 400, ({ server, repository: { path: repo } }: Bench, why) => ({
    send: () => server.call('annotate_commit', { repo, sha: 'HEAD', why }),
    isWhole: async () => JSON.stringify(await server.must('query_history', { repo })).includes(why),
  })),
  listCase('Files in a brief', 32, (bench, size) =>
    asking(bench, 'brief_files', { files: listOf(size, (place) => `${place}.ts`) }, 'findings'),
  ),
  textCase('A path in a brief', 1024, (bench, path) =>
    asking(bench, 'brief_files', { files: [path] }, 'findings'),
  ),
  textCase("A brief's intent", 2000, (bench, intent) =>
    asking(bench, 'brief_files', { files: ['app.ts'], intent }, 'findings'),
  ),
  textCase("A history query's grep", 200, (bench, grep) =>
    asking(bench, 'query_history', { grep }, 'events'),
  ),
  textCase("A history query's author", 200, (bench, author) =>
    asking(bench, 'query_history', { author }, 'events'),
  ),
  listCase('Files in a history query', 32, (bench, size) =>
    asking(bench, 'query_history', { files: listOf(size, (place) => `${place}.ts`) }, 'events'),
  ),
];
