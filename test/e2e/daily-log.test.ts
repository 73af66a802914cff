import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { CLIENTS, connect, typeTheCode } from '../support/mcp.js';
import { World } from '../support/world.js';

test.each(CLIENTS)(
  'a push with no server running is published through the %s client',
  async (kind) => {
    const world = new World();
    const repository = world.repository('api', { remote: true });
    await world.cli(['setup', 'add', repository.path]);
    const sha = repository.commit('Add rate limiting');
    expect(repository.push()).toMatchObject({ status: 0, stderr: '' });

    const { call, forms } = await connect(world, kind, { answer: typeTheCode });
    const activity = await call('get_daily_activity', { date: 'last' });
    expect(activity.commits).toMatchObject([{ sha, subject: 'Add rate limiting', pushed: true }]);
    expect(activity.activities).toMatchObject([
      { branch: 'main', verification: { status: 'REMOTE_MATCH' } },
    ]);

    const { draft } = await call('save_daily_draft', activity.proposedDraft);
    expect(draft.workItems).toMatchObject([{ verificationStatus: 'REMOTE_MATCH' }]);
    const version = { draftId: draft.draftId, version: 1 };
    const request = { ...version, target: 'journal' };
    expect(await call('preview_publication', request)).toMatchObject({
      code: 'DRAFT_NOT_APPROVED',
    });

    const approved = await call('approve_daily_draft', version);
    expect(approved.draft).toMatchObject({ status: 'APPROVED', approvalMethod: 'MCP_ELICITATION' });
    const { items, previewFingerprint } = await call('preview_publication', request);
    expect(items).toMatchObject([{ key: 'log', action: 'create' }]);
    const file = join(world.home, 'journal', `${activity.date}.md`);
    expect(existsSync(file)).toBe(false);

    const published = await call('publish_draft', { ...request, previewFingerprint });
    expect(published).toMatchObject({ status: 'SYNCED', items: [{ written: true }] });
    expect(world.journal(activity.date)).toContain(items[0].body);
    expect(forms.map((form) => form.message.includes('Add rate limiting'))).toEqual([true, true]);

    const { ino, mtimeMs } = statSync(file);
    const again = await call('publish_draft', { ...request, previewFingerprint });
    expect(again).toMatchObject({ status: 'SYNCED', items: [{ written: false }] });
    expect(statSync(file)).toMatchObject({ ino, mtimeMs });
    expect(forms).toHaveLength(2);
    const status = await call('get_publication_status', { draftId: draft.draftId });
    expect(status.targets).toMatchObject([{ target: 'journal', status: 'SYNCED' }]);
  },
);
