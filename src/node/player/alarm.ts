/** A sleep that news cuts short, even news that came before it began. */
export class Alarm {
  hasRung = false;
  private endSleep = () => {};

  reset(): void {
    this.hasRung = false;
  }

  ring(): void {
    this.hasRung = true;
    this.endSleep();
  }

  /** Always lets input be read, however short the sleep. */
  sleep(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, this.hasRung ? 0 : Math.min(Math.ceil(milliseconds), 60_000));
      this.endSleep = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
