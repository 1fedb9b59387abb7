import { z } from 'zod';
import { cost, id } from '../content/fields.ts';
import { tileSchema } from '../state/codecs.ts';

const player = z.int().min(0);

/** Sets a scene for a test. The server takes these with the admin token alone, and only for worlds made for a test. */
export const stagingSchema = z.discriminatedUnion('type', [
  /** Opens a round cave, and a shaft from it up to open ground. */
  z.strictObject({ type: z.literal('cave'), tile: tileSchema, radius: z.int().min(0).max(120) }),
  /** Opens a grid of tunnels from the camp down and outward, until about this many tiles are dug. */
  z.strictObject({ type: z.literal('tunnels'), tiles: z.int().min(1).max(2_000_000) }),
  /** Makes a solid tile of this material, where that strands nothing. */
  z.strictObject({ type: z.literal('rock'), tile: tileSchema, material: id }),
  /** Moves a player to the open tile nearest to this one. */
  z.strictObject({ type: z.literal('teleport'), player, tile: tileSchema }),
  /** Items, and picks by their tool id. Without a player, items go to the stash. */
  z.strictObject({ type: z.literal('give'), player: player.optional(), items: cost }),
  z.strictObject({ type: z.literal('health'), player, hp: z.int().min(0).max(60_000) }),
  z.strictObject({ type: z.literal('enemy'), kind: id, tile: tileSchema }),
  /** Keeps this many enemies of a kind around the players. Their hits land, but never put a player down. */
  z.strictObject({ type: z.literal('horde'), kind: id, count: z.int().min(0).max(500) }),
  /** Opens a hub and joins it to the surface. */
  z.strictObject({ type: z.literal('hub'), hub: z.int().min(0), lit: z.boolean() }),
  /** Lights the lanterns on the way to a hub, and lays a burning wick from the last of them to its own. */
  z.strictObject({ type: z.literal('wick'), hub: z.int().min(0) }),
  /** Sets a torch on an open tile. */
  z.strictObject({ type: z.literal('torch'), tile: tileSchema }),
  /** The player owns and wears just these charms. */
  z.strictObject({ type: z.literal('charms'), player, charms: z.array(id).max(8) }),
  /** Marks a wave's packs now. */
  z.strictObject({ type: z.literal('wave') }),
  /** Sets the share of its health that each enemy of this kind has. */
  z.strictObject({ type: z.literal('wound'), kind: id, share: z.number().min(0).max(1) }),
  /** Sets how far a stand that is under way has come. */
  z.strictObject({ type: z.literal('stand'), hub: z.int().min(0), progress: z.number().min(0).max(1) }),
]);

export type Staging = z.infer<typeof stagingSchema>;
