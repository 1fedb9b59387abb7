import { hash } from '../../shared/worldgen/random.ts';

const plain = (value) =>
  JSON.parse(JSON.stringify(value, (_, each) => (each instanceof Map ? Object.fromEntries(each) : each)));

/** All that a player would miss of a world, in a form that no change of storage alters. */
function factsOf(world) {
  const { terrain, status } = world;
  const digest = (tiles) => [tiles.length, [...tiles].sort().reduce((sum, tile) => hash(sum, 0, tile), 0)];
  return plain({
    seed: terrain.generator.genesis.seed,
    secret: world.secret,
    tick: world.tick,
    rituals: terrain.rituals,
    dug: digest(terrain.dug.toArray()),
    refilled: digest(world.refilled.toArray()),
    marks: digest([...terrain.marks].map(([tile, { material, hp }]) => hash(tile, material, Math.round(hp)))),
    lanterns: [...world.lanterns],
    // Format 1 had no companions.
    options: { ...status.options, companions: undefined },
    generation: status.generation,
    deeds: world.deeds,
    stash: world.stash,
    fixtures: world.fixtures,
    graves: world.graves,
    players: [...world.players.values()]
      .sort((a, b) => a.id - b.id)
      .map(({ id, name, x, y, hp, bag, picks, deeds }) => ({ id, name, x, y, hp, bag, picks, deeds })),
  });
}

const FIELDS_SINCE_FORMAT_2 = ['isStopped', 'relights'];

const FIELDS_SINCE_FORMAT_1 = [
  'cuts',
  'downs',
  'burning',
  'snuffed',
  'sinceTick',
  'mending',
  'builder',
  'hasSconce',
  'freeCycles',
  ...FIELDS_SINCE_FORMAT_2,
];

/** Those of its facts that format 1 could hold. A converted world's secret begins with the one that it had. */
export function factsOfFormat1(world) {
  const text = JSON.stringify(factsOf(world), (key, value) =>
    FIELDS_SINCE_FORMAT_1.includes(key) ? undefined : value,
  );
  return { ...JSON.parse(text), secret: Number.parseInt(world.secret, 10) };
}

export function factsOfFormat2(world) {
  const charms = [...world.players.values()].map(({ id, charms }) => [id, plain(charms)]);
  return {
    ...JSON.parse(
      JSON.stringify(factsOf(world), (key, value) => (FIELDS_SINCE_FORMAT_2.includes(key) ? undefined : value)),
    ),
    charms: Object.fromEntries(charms),
    ...plain({ status: world.status, stands: world.stands }),
  };
}

/** Compare these with `toMatchObject`, which lets later fields pass. */
export function factsOfFormat3(world) {
  const { status, stands, ledger, litAtTick } = world;
  const players = [...world.players.values()].sort((a, b) => a.id - b.id);
  const enemies = [...world.enemies.values()].map(({ id, kind, to, hp }) => ({ id, kind: kind.id, to, hp }));
  return { ...factsOf(world), ...plain({ status, stands, ledger, litAtTick, players, enemies }) };
}
