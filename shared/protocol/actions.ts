import { z } from 'zod';
import { id, MAX_ENTRIES } from '../content/fields.ts';
import { DIFFICULTIES, MAX_CREW } from '../game/view.ts';
import { isInWorld, TILE_KEY_LIMIT } from '../hex/tile.ts';
import { MAX_CHAT_LENGTH } from './limits.ts';

export const tileSchema = z
  .int()
  .min(0)
  .max(TILE_KEY_LIMIT - 1)
  .refine(isInWorld, 'not a tile of the world');
const side = z.int().min(0).max(5);
const hub = z
  .int()
  .min(0)
  .max(4 * MAX_ENTRIES);
const count = z.int().min(1).max(1e9);

function action<const Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.strictObject({ type: z.literal(type), ...shape });
}

/** What a player asks for once, as opposed to the `Input` of each tick. A refusal comes back as an event. */
export const actionSchema = z.discriminatedUnion('type', [
  action('craft', { recipe: id }),
  action('repairPick', { tool: id }),
  action('eat', { item: id }),
  action('store', { item: id, count }),
  action('storeAll', {}),
  action('take', { item: id, count }),
  /** A torch, a wall or an excavator, which digs toward `side`. */
  action('place', { item: id, tile: tileSchema, side }),
  action('remove', { tile: tileSchema }),
  action('repairWall', { tile: tileSchema }),
  action('bind', { tile: tileSchema }),
  action('unbind', { tile: tileSchema }),
  action('aimExcavator', { tile: tileSchema, side }),
  action('fuelExcavator', { tile: tileSchema }),
  action('emptyHopper', { tile: tileSchema }),
  action('kindle', { hub }),
  /** Goes on for as long as the reviver stays in reach. */
  action('revive', { player: z.int().min(0) }),
  action('giveUp', {}),
  action('travel', { to: z.union([hub, z.enum(['camp', 'digFront'])]) }),
  /** Starts the recall, or ends one that is under way. */
  action('recall', {}),
  action('proposeRitual', { bias: z.number().min(-1).max(1) }),
  action('vote', { yes: z.boolean() }),
  action('chat', { text: z.string().trim().min(1).max(MAX_CHAT_LENGTH) }),
  action('ping', { tile: tileSchema }),
]);

export type Action = z.infer<typeof actionSchema>;
export type ActionOf<Type extends Action['type']> = Extract<Action, { type: Type }>;

export const optionsSchema = z.strictObject({
  difficulty: z.enum(DIFFICULTIES),
  caveIns: z.boolean().nullable(),
  maxPlayers: z.int().min(1).max(MAX_CREW),
});
