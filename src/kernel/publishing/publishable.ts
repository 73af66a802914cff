import { DevLogError } from '../../platform/errors.js';
import { type DraftHistory, latestApproved, type Version } from '../drafts/draft-history.js';

/** The latest approved version, which must be the one asked for, if one is. */
export function publishable(history: DraftHistory, number?: number): Version {
  const approved = latestApproved(history);
  const asked = history.versions.find((version) => version.number === number);
  const isAwaitingApproval = asked === history.latest && asked.status !== 'APPROVED';
  if (approved === undefined || isAwaitingApproval) {
    throw new DevLogError(
      'DRAFT_NOT_APPROVED',
      `Version ${history.latest.number} of ${history.workDate} is ${history.latest.status.toLowerCase()}, not approved.`,
      `Ask for approval with approve_daily_draft, or run \`devlog today --date ${history.workDate}\`.`,
    );
  }
  if (number !== undefined && number !== approved.number) {
    throw new DevLogError(
      'APPROVED_VERSION_MISMATCH',
      `The approved version is ${approved.number}, not ${number}.`,
      `Use version ${approved.number}.`,
    );
  }
  return approved;
}
