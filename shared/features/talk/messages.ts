import { z } from 'zod';
import type { Tile } from '../../hex/tile.ts';
import { action } from '../../protocol/action.ts';
import { MAX_CHAT_LENGTH } from '../../protocol/limits.ts';
import { tileSchema } from '../../state/codecs.ts';

export const TALK_ACTIONS = [
  action('chat', { text: z.string().trim().min(1).max(MAX_CHAT_LENGTH) }),
  action('ping', { tile: tileSchema }),
] as const;

export type TalkEvent =
  { type: 'chat'; player: number; name: string; text: string } | { type: 'ping'; player: number; tile: Tile };
