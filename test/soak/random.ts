import { createHash } from 'node:crypto';

/** Choices that follow from a seed and a name, so that no stream depends on another's pace. */
export class Random {
  private draws = 0;

  constructor(
    private readonly seed: number,
    private readonly name: string,
  ) {}

  fraction(): number {
    this.draws += 1;
    const digest = createHash('sha256').update(`${this.seed} ${this.name} ${this.draws}`).digest();
    return digest.readUInt32BE() / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  pick<Value>(values: readonly Value[]): Value {
    return values[this.below(values.length)];
  }
}
