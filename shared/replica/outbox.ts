import type { Action } from '../protocol/actions.ts';
import type { News, Notice } from '../protocol/socket/notices.ts';

/** This is below the room's limit on a burst of chat, so all of it can be sent at once. */
const MAX_WAITING_CHAT = 5;

/** Actions that did not reach the World. `isCertain` is false if the room no longer knew whether they had. */
export interface Unsent {
  type: 'unsent';
  actions: Action[];
  isCertain: boolean;
}

/** What a connection had sent and not yet had acknowledged. */
interface InFlight {
  actions: Action[];
  acknowledged: number;
}

/**
 * Follows a player's actions across a drop. Chat is sent again if it did not arrive. No other action is, since its
 * moment has passed: the player is told instead.
 */
export class Outbox {
  private current: InFlight = { actions: [], acknowledged: 0 };
  private readonly dropped = new Map<string, InFlight>();
  private readonly kept: Action[] = [];

  get waitingChat(): string[] {
    return [...[...this.dropped.values()].flatMap(({ actions }) => actions), ...this.kept].flatMap((action) =>
      action.type === 'chat' ? [action.text] : [],
    );
  }

  markSent(action: Action): void {
    this.current.actions.push(action);
  }

  acknowledge(count: number): void {
    this.current.actions.splice(0, count - this.current.acknowledged);
    this.current.acknowledged = count;
  }

  markDropped(sessionId: string): void {
    this.dropped.set(sessionId, this.current);
    this.current = { actions: [], acknowledged: 0 };
  }

  /** Keeps an action to send later. False if it is not chat, or too many wait. */
  keep(action: Action): boolean {
    if (action.type !== 'chat' || this.waitingChat.length >= MAX_WAITING_CHAT) return false;
    this.kept.push(action);
    return true;
  }

  /** Empties the outbox, once the room has said what became of the last connection. */
  settle(
    { previous, missed }: Extract<Notice, { type: 'resumed' }>,
    player: number,
  ): { resend: Action[]; unsent: Unsent[] } {
    const chat: Action[] = [];
    const unsent: Unsent[] = [];
    for (const [sessionId, { actions, acknowledged }] of this.dropped) {
      const isCertain = previous?.sessionId === sessionId;
      const lost = isCertain
        ? actions.slice(previous.actionsHandled - acknowledged)
        : actions.filter((action) => !wasHeard(action, player, missed));
      const others = lost.filter(({ type }) => type !== 'chat');
      chat.push(...lost.filter(({ type }) => type === 'chat'));
      if (others.length > 0) unsent.push({ type: 'unsent', actions: others, isCertain });
    }
    this.dropped.clear();
    chat.push(...this.kept.splice(0));
    const surplus = chat.splice(MAX_WAITING_CHAT);
    if (surplus.length > 0) unsent.push({ type: 'unsent', actions: surplus, isCertain: true });
    return { resend: chat, unsent };
  }
}

function wasHeard(action: Action, player: number, missed: News[]): boolean {
  const events = missed.flatMap((news) => ('event' in news ? [news.event] : []));
  return (
    action.type === 'chat' &&
    events.some((event) => event.type === 'chat' && event.player === player && event.text === action.text.trim())
  );
}
