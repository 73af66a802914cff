import type { VNode } from 'preact';
import { useCall } from '../call.js';
import { Empty } from '../parts/empty.js';
import { Figures } from '../parts/figures.js';
import { Loaded } from '../parts/loaded.js';
import { Warnings } from '../parts/notice.js';
import { RepositoryView } from '../parts/repository-view.js';
import type { Output } from '../tools.js';
import { useLoad } from '../use-load.js';
import { Hotspots } from './hotspots.js';
import { Reverts } from './reverts.js';
import { Suppressions } from './suppressions.js';

export function HistoryView(): VNode {
  return (
    <RepositoryView name="History">
      {({ id, path }, today) => <History key={id} repo={path} today={today} />}
    </RepositoryView>
  );
}

function History({ repo, today }: { repo: string; today: string }): VNode {
  const call = useCall();
  // The digest builds the index if need be, so the other calls wait for it.
  const load = useLoad((options) => call('get_history_digest', { repo }, options), []);
  return (
    <Loaded load={load} waiting="Reading the history">
      {(digest) =>
        digest.head === null ? (
          <Empty icon="commit" title="No commits yet">
            <p>Hotspots, reverts and suppressions appear as the history grows.</p>
          </Empty>
        ) : (
          <>
            <Warnings warnings={digest.notices.filter((notice) => notice.startsWith('Partial'))} />
            <Figures figures={figuresOf(digest)} />
            <div class="halves">
              <div class="stack">
                <Hotspots digest={digest} />
                <Reverts repo={repo} />
              </div>
              <Suppressions repo={repo} today={today} />
            </div>
          </>
        )
      }
    </Loaded>
  );
}

function figuresOf({ commitCount, totals }: Output<'get_history_digest'>): Record<string, number> {
  return {
    Commits: commitCount,
    'Reverts that stand': totals.reverts,
    'Live suppressions': totals.suppressions + totals.guards,
    'Test weakenings': totals.weakenings,
  };
}
