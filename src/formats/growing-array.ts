type Numbers = Float64Array | Float32Array | Uint32Array;

/** A typed array for data of unknown length. Room that is never written costs address space, but no memory. */
export class GrowingArray<T extends Numbers> {
  /** Replaced as it grows. Only the first `length` numbers count. */
  data: T;
  length = 0;

  constructor(
    private readonly Type: new (length: number) => T,
    expected = 0,
  ) {
    this.data = new Type(Math.max(expected, 64));
  }

  push(value: number): void {
    if (this.length === this.data.length) this.grow();
    this.data[this.length++] = value;
  }

  push3(a: number, b: number, c: number): void {
    if (this.length + 3 > this.data.length) this.grow();
    const { data, length } = this;
    data[length] = a;
    data[length + 1] = b;
    data[length + 2] = c;
    this.length = length + 3;
  }

  /** Makes room to write `extra` more numbers straight into `data`. */
  reserve(extra: number): void {
    while (this.length + extra > this.data.length) this.grow();
  }

  padTo(length: number, value: number): void {
    while (this.length < length) this.push(value);
  }

  finish(): T {
    return this.data.subarray(0, this.length) as T;
  }

  private grow(): void {
    const larger = new this.Type(this.data.length * 4);
    larger.set(this.data);
    this.data = larger;
  }
}
