export const KINDS = ['notes', 'commits', 'pushes', 'drafts', 'work', 'deliveries'] as const;

export type Kind = (typeof KINDS)[number];

export interface Approval {
  readonly date: string;
  readonly draftId: string;
  readonly version: number;
}

const noneOfEach = () => Object.fromEntries(KINDS.map((kind) => [kind, 0]));

/** What the callers were told, kept outside DevLog. The verdict holds DevLog to it. */
export class Acknowledgements {
  readonly notes = new Set<string>();
  /** The hashes that a reading of their day listed. */
  readonly commits = new Set<string>();
  /** "REF HASH" of each push that git made with no word from the hook. */
  readonly pushes = new Set<string>();
  readonly versions: { draftId: string; version: number; summary: string }[] = [];
  readonly approvals: Approval[] = [];
  readonly workItems: { id: string; kind: string; title: string }[] = [];
  /** The ids of tasks, once for each caller who was told that its claim had won. */
  readonly claims: string[] = [];
  /** "TARGET DATE KEY" of each item that was reported as delivered. */
  readonly deliveries = new Set<string>();

  get amounts(): Record<Kind, number> {
    return {
      notes: this.notes.size,
      commits: this.commits.size,
      pushes: this.pushes.size,
      drafts: this.versions.length + this.approvals.length,
      work: this.workItems.length + this.claims.length,
      deliveries: this.deliveries.size,
    };
  }
}

/** How the kills fell, and what else the callers met. */
export class Tally {
  /** Only a kill whose call never answered counts. */
  readonly kills = noneOfEach();
  killsAtRemoteWrite = 0;
  killsAfterAnswer = 0;
  /** Failures that neither a race between callers nor the remote explains. */
  readonly surprises: string[] = [];
  private readonly durations = new Map<string, number[]>();

  constructor(public killsLeft: number) {}

  get killsLanded(): number {
    return KINDS.reduce((sum, kind) => sum + this.kills[kind], 0);
  }

  noteDuration(tool: string, milliseconds: number) {
    this.durations.set(tool, [...(this.durations.get(tool) ?? []).slice(-14), milliseconds]);
  }

  /** The median of late, which follows the machine's speed and load. */
  usualDuration(tool: string): number | undefined {
    const sorted = this.durations.get(tool)?.toSorted((a, b) => a - b);
    return sorted?.[Math.floor(sorted.length / 2)];
  }
}
