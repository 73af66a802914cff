import type { Activity } from '../../capture/activity.js';
import type { Revision } from '../draft-history.js';
import { DRAFT_LIMITS, type NextAction } from '../draft.js';

export function proposeActions({ openTasks }: Activity): NextAction[] {
  const actions = openTasks.map(({ actionId, title, repositoryId }) => {
    return [actionId, { id: actionId, text: title, repositoryId }] as const;
  });
  return [...new Map(actions).values()].slice(0, DRAFT_LIMITS.nextActions);
}

/**
 * A version's next actions, kept up with the open tasks. What a person wrote or reworded stays, and
 * what they removed stays out.
 */
export function followTasks({ content, source }: Revision, activity: Activity): NextAction[] {
  const { proposedActions: earlier = [] } = source;
  const proposed = proposeActions(activity);
  const kept = content.nextActions.flatMap((action) => {
    const isUntouched = earlier.some(({ id, text }) => id === action.id && text === action.text);
    return isUntouched ? proposed.filter(({ id }) => id === action.id) : [action];
  });
  const known = [...earlier, ...kept];
  const fresh = proposed.filter(
    (action) => !known.some(({ id, text }) => id === action.id || text === action.text),
  );
  return [...kept, ...fresh].slice(0, DRAFT_LIMITS.nextActions);
}
