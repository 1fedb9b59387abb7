import { signal } from '@preact/signals';

export interface FeedMessage {
  text: string;
  /** A `big` line is a headline over the game. The others go in the chat. */
  tone?: 'plain' | 'bad' | 'big';
  speaker?: { player: number; name: string };
}

export interface FeedLine extends FeedMessage {
  id: number;
  atMs: number;
}

const KEPT_LINES = 200;

/** The lines of the chat and of the news. */
export class Feed {
  readonly lines = signal<FeedLine[]>([]);
  private count = 0;

  /** News that is said again replaces its earlier line. */
  say(text: string, tone: FeedMessage['tone'] = 'plain', speaker?: FeedMessage['speaker']): void {
    const earlier = this.lines.value.filter(
      (line) => speaker !== undefined || line.speaker !== undefined || line.text !== text,
    );
    this.lines.value = [
      ...earlier.slice(-KEPT_LINES),
      { id: this.count++, text, tone, speaker, atMs: performance.now() },
    ];
  }

  /** The last line for which `accepts` is true, unless it is older than `withinMs`. */
  latest(withinMs: number, accepts: (line: FeedLine) => boolean): FeedLine | undefined {
    return this.lines.value.findLast((line) => performance.now() - line.atMs < withinMs && accepts(line));
  }
}
