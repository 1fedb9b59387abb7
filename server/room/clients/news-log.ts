import type { CrewEvent } from '../../../shared/protocol/events.ts';
import type { CrewNotice, News } from '../../../shared/protocol/socket/notices.ts';

const MAX_ENTRIES = 100;
/** Events that are not kept, since they mean nothing once their moment has passed. */
const FLEETING: readonly CrewEvent['type'][] = ['ping', 'waveWarning'];

/** The latest of what the crew was told, for those who come back after a drop. */
export class NewsLog {
  private readonly entries: { tick: number; news: News }[] = [];

  add(tick: number, events: readonly CrewEvent[], notices: readonly CrewNotice[]): void {
    for (const event of events) if (!FLEETING.includes(event.type)) this.entries.push({ tick, news: { event } });
    for (const notice of notices) this.entries.push({ tick, news: { notice } });
    this.entries.splice(0, this.entries.length - MAX_ENTRIES);
  }

  /** The news that a player has missed, without their own joining and leaving. */
  missedBy(player: number, lastSeenTick: number): News[] {
    const isOwnMove = (news: News): boolean =>
      'event' in news && (news.event.type === 'joined' || news.event.type === 'left') && news.event.player === player;
    return this.entries.filter(({ tick, news }) => tick > lastSeenTick && !isOwnMove(news)).map(({ news }) => news);
  }
}
