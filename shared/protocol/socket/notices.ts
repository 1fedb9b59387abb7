import type { WorldOptions } from '../../game/status.ts';
import type { CrewEvent } from '../events.ts';
import type { Role } from '../roles.ts';

/** The last time that the owner replaced the whole game. */
export interface Rewind {
  by: 'reset' | 'rollback';
  atMs: number;
}

/** What the room tells the whole crew. The World knows nothing of these. */
export type CrewNotice =
  | { type: 'worldRenamed'; name: string }
  /** From the server's operator. */
  | { type: 'announced'; text: string }
  | { type: 'roleChanged'; player: number; name: string; role: Role }
  | { type: 'sentAway'; name: string; why: 'kicked' | 'banned' | 'removed' }
  /** `options` holds only the options that changed. */
  | { type: 'optionsChanged'; options: Partial<WorldOptions> }
  | { type: 'upheavalCancelled'; kind: 'collapse' | 'ritual' };

/** An event or notice that is kept for a player whose connection has dropped. */
export type News = { event: CrewEvent } | { notice: CrewNotice };

/** What the room tells one connection. */
export type PrivateNotice =
  /** On joining, and whenever the world's name, its invite or any of its members changes. */
  | { type: 'roster'; worldName: string; invite: string; playerName: string; role: Role; rewind: Rewind | null }
  /** When a countdown to the server's stop begins, and on joining during one. */
  | { type: 'stopping'; inMs: number }
  /** How many of this connection's actions the World has run or refused. */
  | { type: 'actionsHandled'; count: number }
  /** After a reconnection. `previous` is there if the room still knows how the player's last connection ended. */
  | { type: 'resumed'; missed: News[]; previous?: { sessionId: string; actionsHandled: number } };

export type Notice = CrewNotice | PrivateNotice;
