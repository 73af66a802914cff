/** A map that forgets its oldest entry when it is full. */
export class Memo<Value> extends Map<string, Value> {
  constructor(private readonly capacity: number) {
    super();
  }

  override set(key: string, value: Value): this {
    this.delete(key);
    const [oldest] = this.keys();
    if (oldest !== undefined && this.size >= this.capacity) {
      this.delete(oldest);
    }
    return super.set(key, value);
  }

  remember(key: string, compute: () => Value): Value {
    let value = this.get(key);
    if (value === undefined) {
      value = compute();
      this.set(key, value);
    }
    return value;
  }
}
