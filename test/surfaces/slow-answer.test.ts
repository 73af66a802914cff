import { setTimeout as sleep } from 'node:timers/promises';
import { CLIENTS, connect, typeTheCode } from '../support/mcp.js';
import { World } from '../support/world.js';

// The SDK gives up on a request after 60 seconds unless it is told otherwise.
test('a person who takes 90 seconds to answer approves, once', async () => {
  const answer = async (form) => typeTheCode(await sleep(90_000, form));
  const approvals = CLIENTS.map(async (kind) => {
    const { client, call, forms } = await connect(new World(), kind, { answer });
    await call('add_note', { text: 'Work', date: '2026-06-10' });
    const { proposedDraft } = await call('get_daily_activity', { date: '2026-06-10' });
    const { draftId } = (await call('save_daily_draft', proposedDraft)).draft;
    const request = { name: 'approve_daily_draft', arguments: { draftId, version: 1 } };
    const options = kind === '1.x' ? [undefined, { timeout: 170_000 }] : [{ timeout: 170_000 }];
    const { revisions } = (await client.callTool(request, ...options)).structuredContent;
    return [forms.length, ...revisions.map((revision) => revision.status)];
  });
  expect(await Promise.all(approvals)).toEqual(CLIENTS.map(() => [1, 'APPROVED']));
}, 180_000);
