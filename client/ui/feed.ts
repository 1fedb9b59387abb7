import { signal } from '@preact/signals';
import { itemName } from '../../shared/content/catalog.ts';
import type { GameView } from '../../shared/game/view.ts';
import type { GameEvent, Refusal } from '../../shared/protocol/events.ts';
import type { Cue } from '../../shared/replica/cues.ts';
import type { Session } from '../../shared/replica/session.ts';

export interface Line {
  id: number;
  text: string;
  tone: 'plain' | 'bad' | 'big';
  atMs: number;
  speaker?: { player: number; name: string };
}

const KEPT_LINES = 60;

const REFUSALS: Record<Exclude<Refusal['reason'], 'missing' | 'heart-locked'>, string> = {
  down: 'You are down.',
  unknown: 'That cannot be used here.',
  'out-of-reach': 'That is out of reach.',
  'too-many-fixtures': 'There is no room to build more here.',
  'too-fast': 'Not so fast.',
  'not-at-haven': 'You need to be at camp or by a lit lantern.',
  'not-at-camp': 'You need to be at camp.',
  'not-lit': 'That lantern is not lit.',
  occupied: 'Something is in the way.',
  'nothing-there': 'There is nothing there.',
  'not-needed': 'There is no need for that.',
  'vote-under-way': 'A vote is already under way.',
};

function explain({ catalog, terrain }: GameView, refusal: Refusal): string {
  if (refusal.reason === 'missing')
    return `You need ${Object.entries(refusal.items)
      .map(([item, count]) => `${count} more ${itemName(catalog, item)}`)
      .join(' and ')}.`;
  if (refusal.reason !== 'heart-locked') return REFUSALS[refusal.reason];
  return `The Heart needs a lit lantern in ${refusal.bands.map((band) => terrain.generator.genesis.layers[band].name).join(', ')} first.`;
}

function describe(view: GameView, event: GameEvent | Cue): [string, Line['tone']?] | undefined {
  const isMine = 'player' in event && event.player === view.me.id;
  switch (event.type) {
    case 'refused':
      return [explain(view, event), 'bad'];
    case 'pickWornOut':
      return [`Your ${itemName(view.catalog, event.tool)} is worn out. Repair it from your bag.`, 'bad'];
    case 'recallInterrupted':
      return ['The blow broke your recall.', 'bad'];
    case 'gained':
      return event.from === 'gift' ? ['The crew has left you a pick.'] : undefined;
    case 'joined':
    case 'left':
      return isMine ? undefined : [`${event.name} ${event.type}.`];
    case 'down':
      return isMine ? undefined : [`${event.name} is down!`, 'bad'];
    case 'revived':
      return [isMine ? 'You are back on your feet.' : `${event.name} is back on their feet.`];
    case 'fell':
      return isMine
        ? ['You fell. Your bag lies in your gravestone: go and fetch it.', 'big']
        : [`${event.name} fell.`, 'bad'];
    case 'graveCollected':
      return [
        event.by === event.name
          ? `${event.by} recovered their bag.`
          : `${event.by} sent ${event.name}'s bag back to them.`,
      ];
    case 'hollowOpened':
      return ['A cavern opens in the dark', 'big'];
    case 'standBegun':
      return ['The lantern is kindled. Hold the cavern!', 'big'];
    case 'lanternLit':
      return ['The lantern is lit. Craft, rest and travel here.', 'big'];
    case 'collapsed':
      return [`The tunnels have collapsed. Generation ${view.status.generation} begins.`, 'big'];
    case 'ritualHeld':
      return ['The rock returns, and strange ores with it', 'big'];
    case 'ritualDeclined':
      return ['The ritual was not held.'];
  }
}

/** The chat, and what has happened, in words. */
export class Feed {
  readonly lines = signal<Line[]>([]);
  private count = 0;

  constructor(private readonly session: Session) {}

  take(event: GameEvent | Cue): void {
    const described = describe(this.session.view, event);
    if (described !== undefined) this.say(...described);
    if (event.type === 'chat') this.say(event.text, 'plain', event);
  }

  say(text: string, tone: Line['tone'] = 'plain', speaker?: Line['speaker']): void {
    const earlier = this.lines.value.filter(
      (line) => speaker !== undefined || line.speaker !== undefined || line.text !== text,
    );
    this.lines.value = [
      ...earlier.slice(-KEPT_LINES),
      { id: this.count++, text, tone, speaker, atMs: performance.now() },
    ];
  }
}
