import type { JoinReply } from '../../shared/protocol/api.ts';
import type { WorldReport } from '../../shared/protocol/operator.ts';
import type { RefusalCode } from '../../shared/protocol/refusals.ts';
import type { Close } from '../../shared/protocol/socket/messages.ts';
import type { Command } from '../step/commands.ts';
import type { Ticket } from './clients/seats.ts';

/** What the API asks of a running world, maybe from another process. */
export type RoomRequest =
  | { type: 'admit'; ticket: Ticket }
  /** Asks whether a newcomer would get a seat, and reserves nothing. */
  | { type: 'vacancy'; isExempt: boolean }
  | { type: 'commands'; commands: Command[] }
  /** The world's stored name, invite or members have changed. */
  | { type: 'refresh' }
  /** Answered once the world is stored as it now is. */
  | { type: 'save' }
  /** Saves, and writes out what has been recorded so far. */
  | { type: 'flush-recording' }
  | { type: 'stop'; code: Close }
  /** These two are answered with a `report`. */
  | { type: 'report' }
  | { type: 'announce'; text: string }
  | { type: 'ticks' }
  /** Any answer shows that the room's process is alive. */
  | { type: 'ping' };

/** A refusal is a value, since Colyseus reports what a remote room throws as a timeout. `closing`: ask again. */
export type RoomReply = {
  refused?: RefusalCode | 'closing';
  /** Replaces the refusal's usual message. */
  message?: string;
  seating?: Pick<JoinReply, 'seat' | 'contentHash' | 'genesis' | 'joinedAtMs'>;
  report?: WorldReport;
  tickCounts?: Record<string, number>;
};
