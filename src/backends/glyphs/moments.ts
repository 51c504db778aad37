/** The mean and covariance of weighted points: enough to fit a line to them, or to tell how far they lie from one. */
export class Moments {
  private weight = 0;
  private sumX = 0;
  private sumY = 0;
  private sumXX = 0;
  private sumXY = 0;
  private sumYY = 0;

  clear(): void {
    this.weight = this.sumX = this.sumY = this.sumXX = this.sumXY = this.sumYY = 0;
  }

  add(x: number, y: number, weight: number): void {
    this.weight += weight;
    this.sumX += weight * x;
    this.sumY += weight * y;
    this.sumXX += weight * x * x;
    this.sumXY += weight * x * y;
    this.sumYY += weight * y * y;
  }

  get x(): number {
    return this.sumX / this.weight;
  }

  get y(): number {
    return this.sumY / this.weight;
  }

  /** The principal axis, which is the line that fits best, from −π/2 to π/2. */
  get angle(): number {
    const { x, y, weight } = this;
    return 0.5 * Math.atan2(2 * (this.sumXY / weight - x * y), (this.sumXX - this.sumYY) / weight - x * x + y * y);
  }

  /** The variance along a unit vector. */
  variance(dx: number, dy: number): number {
    const squares = dx * dx * this.sumXX + 2 * dx * dy * this.sumXY + dy * dy * this.sumYY;
    return Math.max(0, squares / this.weight - (dx * this.x + dy * this.y) ** 2);
  }
}
