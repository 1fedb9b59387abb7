/**
 * Keeps a flood out of the log. The first entry under a key is written at once. After that, each time window gets one
 * line: its last entry, with a count.
 */
export class ThrottledLines<Entry> {
  private readonly windows = new Map<string, { count: number; last: Entry }>();

  constructor(
    private readonly windowMs: number,
    private readonly write: (entry: Entry, count: number) => void,
  ) {}

  add(key: string, entry: Entry): void {
    const window = this.windows.get(key);
    if (window === undefined) this.writeAndWait(key, entry, 1);
    else Object.assign(window, { count: window.count + 1, last: entry });
  }

  /** Writes what is waiting. */
  flush(): void {
    for (const window of this.windows.values()) {
      if (window.count > 0) this.write(window.last, window.count);
      window.count = 0;
    }
  }

  private writeAndWait(key: string, entry: Entry, count: number): void {
    this.write(entry, count);
    const window = { count: 0, last: entry };
    this.windows.set(key, window);
    setTimeout(() => {
      if (window.count > 0) this.writeAndWait(key, window.last, window.count);
      else this.windows.delete(key);
    }, this.windowMs).unref();
  }
}
