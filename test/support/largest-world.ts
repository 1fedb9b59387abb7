import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildExcavator } from '../../server/features/excavator/excavator.ts';
import { addGravestone } from '../../server/features/falling/gravestones.ts';
import { withChecksum } from '../../server/records.ts';
import { saveWorld } from '../../server/save/save.ts';
import { packArchive } from '../../server/store/archive.ts';
import { hashOf } from '../../server/store/members/keys.ts';
import { hasRoomForFixture, isVacant } from '../../server/world/fixtures.ts';
import { mint } from '../../server/world/items.ts';
import { MAX_GRAVESTONES_PER_PLAYER } from '../../shared/features/falling/state.ts';
import { chunkOf } from '../../shared/hex/chunk.ts';
import { cli, tempFolder } from './server.ts';
import { content, newWorld, stage } from './world.ts';

/**
 * A world of `tiles` dug tiles, whose chunks from the top down each hold as many loaded excavators and cracks as they may,
 * up to `fixtures` in all, with `graves` gravestones of full bags among them.
 */
export function denseWorld({ tiles, fixtures, graves }) {
  const world = newWorld({ players: 0, maxPlayers: 64, difficulty: 'peaceful' });
  stage(world, { type: 'tunnels', tiles });
  const open = [...world.connected.toArray()];
  const bag = Object.fromEntries(content.items.map(({ id }) => [id, 1234]));
  const ore = Object.fromEntries([...world.catalog.ores].map((id) => [id, 123]));
  for (const tile of open) {
    if (world.fixtures.size === fixtures) break;
    if (!hasRoomForFixture(world, tile) || !isVacant(world, tile)) continue;
    const excavator = buildExcavator(world, 'excavator', { side: 0 });
    mint(world, world.ledger.placed, { excavator: 1 });
    mint(world, excavator.hopper, ore);
    world.fixtures.set(tile, excavator);
  }
  for (let grave = 0; grave < graves; grave++) {
    const [contents, owner] = [new Map(), 100 + Math.floor(grave / MAX_GRAVESTONES_PER_PLAYER)];
    mint(world, contents, bag);
    addGravestone(world, {
      id: world.nextId++,
      tile: open[(grave * 31) % open.length],
      owner,
      name: 'Fallen',
      contents,
    });
  }
  for (const tile of open) {
    const rock = tile + 1;
    if (world.terrain.marks.inChunk(chunkOf(rock)).size < 64) world.terrain.damage(rock, 0.5);
  }
  return world;
}

/** Imports a World into a data folder as a test world of this id, whose owner has this key. */
export async function importWorld(data, world, { id, invite, key }) {
  const file = join(tempFolder(), 'world.deepwick');
  const owner = { player: 1, name: 'Owner', role: 'owner', key_hashes: [hashOf(key)], banned: 0, seen_at: 0 };
  const records = saveWorld(world).map(withChecksum);
  writeFileSync(
    file,
    await packArchive({ world: { id, name: 'Dense', invite, tiles_dug: 0 }, members: [owner], records }),
  );
  const { code, stderr } = await cli(['world', 'import', file, '--data', data]);
  if (code !== 0) throw new Error(stderr);
}
