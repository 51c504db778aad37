import type { Part } from './mesh-data.js';

/** Gathers parts while triangles are being added. */
export class PartList {
  private readonly starts = [{ name: 'default', start: 0 }];

  /** Triangles from `start` on belong to `name`. */
  begin(name: string, start: number): void {
    if (this.starts.at(-1)?.start === start) this.starts.pop();
    if (this.starts.at(-1)?.name !== name) this.starts.push({ name, start });
  }

  finish(triangleCount: number): Part[] {
    return this.starts
      .map(({ name, start }, i) => ({ name, start, count: (this.starts[i + 1]?.start ?? triangleCount) - start }))
      .filter(({ count }) => count > 0);
  }
}
