import { sameWording } from './subjects.js';
import type { Topic } from './topic.js';
import { labelOfWork } from './work-topics.js';

/**
 * A finished task and the commit that bears its title are one piece of work, and so is the rest of
 * that commit's topic branch. The task takes their place in the day.
 */
export function joinFinishedTasks(topics: readonly Topic[]): Topic[] {
  const joined = new Map<Topic, Topic>();
  const moved = new Set<Topic>();
  const fromCommits = topics.filter(({ evidence }) =>
    evidence.some((each) => 'authoredAt' in each),
  );
  for (const task of topics) {
    const title = finishedTitleOf(task);
    const commits =
      title && fromCommits.find((each) => !joined.has(each) && carriesOut(each, title));
    if (commits) {
      joined.set(commits, join(task, commits, title));
      moved.add(task);
    }
  }
  return topics.filter((topic) => !moved.has(topic)).map((topic) => joined.get(topic) ?? topic);
}

/** Undefined for any other topic, and for a task of which only some subtasks are done. */
function finishedTitleOf({ title, evidence }: Topic): string | undefined {
  const work = evidence.filter((event) => 'itemId' in event);
  return work.find((event) => title === labelOfWork('task_completed') + event.title)?.title;
}

function carriesOut({ title, entries, evidence }: Topic, taskTitle: string): boolean {
  const isBranch = evidence.some((event) => 'authoredAt' in event && event.branch !== null);
  return [title, ...(isBranch ? entries : [])].some((text) => sameWording(text, taskTitle));
}

function join(task: Topic, commits: Topic, taskTitle: string): Topic {
  const evidence = [...commits.evidence, ...task.evidence];
  const steps = commits.entries.filter((entry) => !sameWording(entry, taskTitle));
  if (steps.length === 0) {
    return { ...task, evidence };
  }
  const outcome = task.prose ? [task.prose] : [];
  return { title: task.title, entries: [...steps, ...task.entries, ...outcome], evidence };
}
