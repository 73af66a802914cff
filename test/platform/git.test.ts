import { jest } from '@jest/globals';
import { Environment } from '../../src/platform/environment.js';
import { Git } from '../../src/platform/git/git.js';
import { World } from '../support/world.js';

const MINUTE = 60_000;

function streaming(words, take) {
  const world = new World();
  const repository = world.repository();
  repository.commit('Add data', { files: { data: 'a'.repeat(2 ** 20) } });
  const git = new Git(new Environment(world.env, repository.path, ''));
  jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate'] });
  return git.stream(repository.path, words, {}, take);
}

afterEach(() => jest.useRealTimers());

test('git may go on for as long as it keeps answering', async () => {
  let bytes = 0;
  await streaming(['cat-file', 'blob', 'HEAD:data'], (chunk) => {
    bytes += chunk.length;
    jest.advanceTimersByTime(4 * MINUTE);
  });
  expect(bytes).toBe(2 ** 20);
});

test('git is stopped after five minutes of silence', async () => {
  const stream = streaming(['-c', 'alias.hang=!sleep 600', 'hang'], () => undefined);
  jest.advanceTimersByTime(5 * MINUTE);
  await expect(stream).rejects.toThrow('no answer in time');
});
