import type { Admission } from '../../shared/protocol/api.ts';
import type { Close } from '../../shared/protocol/messages.ts';
import type { RefusalCode } from '../../shared/protocol/refusals.ts';
import type { Command } from '../world/commands.ts';
import type { Ticket } from './tickets.ts';

/** What the API asks of a running world, maybe from another process. */
export type Order =
  | { type: 'admit'; ticket: Ticket }
  | { type: 'commands'; commands: Command[] }
  | { type: 'kick'; player: number }
  | { type: 'stop'; code: Close };

/** A refusal is a value, since Colyseus reports what a remote room throws as a timeout. `closing`: ask again. */
export type Outcome = {
  refused?: RefusalCode | 'closing';
  seating?: Pick<Admission, 'seat' | 'contentHash' | 'genesis'>;
};
