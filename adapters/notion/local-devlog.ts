import type { ItemCall } from '../../contracts/index.js';
import type { NotionPayload } from './render.js';

/** A day's log, or a task or early log, which Local DevLog named after its draft. */
const LOCAL_ID = /^(local-devlog:daily:\S+:work-log|[\da-f-]{36}:v\d+:(task|work):\d+)$/;

/** Only a log has one: a task's Local ID holds a draft id, which an item does not know. */
export function aliasesOf(call: Omit<ItemCall<NotionPayload>, 'signal'>): string[] {
  const day = `${call.workDate}:${encodeURIComponent(call.timezone)}`;
  return call.item.payload.kind === 'log' ? [`local-devlog:daily:${day}:work-log`] : [];
}

export function isFromLocalDevLog(localId: string): boolean {
  return LOCAL_ID.test(localId);
}
