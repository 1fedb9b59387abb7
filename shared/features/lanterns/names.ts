import type { Terrain } from '../../terrain/terrain.ts';
import { hash } from '../../worldgen/random.ts';

const NAME_SALT = 70;

/**
 * The lengths of both word lists are prime, so any stride visits a whole list, and a name repeats only after 437
 * caverns.
 */
const WORDS = [
  'Amber Ashen Badger Bell Candle Cinder Crow Drip Echo Fern Flint Frost Hush Lark Moss Otter Rust Salt Sorrow Tallow Thistle Whisper Wren',
  'Hollow Hall Vault Grotto Deep Well Forge Nook Chapel Cellar Den Rest Cradle Gate Bowl Reach Roost Court Pit',
].map((words) => words.split(' '));

/** What players call a cavern and its lantern. It follows from the seed, and fits into the middle of a sentence. */
export function cavernName({ generator: { genesis, level } }: Terrain, hub: number): string {
  if (hub === level.heart) return 'the Heart';
  return WORDS.map((words, list) => {
    const first = hash(genesis.seed, NAME_SALT, 2 * list);
    const stride = 1 + (hash(genesis.seed, NAME_SALT, 2 * list + 1) % (words.length - 1));
    return words[(first + hub * stride) % words.length];
  }).join(' ');
}
