import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addEnemy, removeEnemy, setBuried, setCourse } from '../../../../server/features/enemies/enemies.ts';
import { MotionProjection } from '../../../../server/room/schema/motion-projection.ts';
import { clearChanges } from '../../../../server/world/changes.ts';
import { Stance } from '../../../../shared/features/enemies/state.ts';
import { chunkOf } from '../../../../shared/hex/chunk.ts';
import { tileAtColumn } from '../../../../shared/hex/tile.ts';
import { MotionReader, MotionWriter } from '../../../../shared/protocol/socket/motion.ts';
import { MotionMirror } from '../../../../shared/replica/motion-mirror.ts';
import { Random } from '../../../../shared/worldgen/random.ts';
import { content, newWorld, run } from '../../../support/world.ts';

function clientOf(world, projection) {
  const cues = [];
  const view = { chunks: new Set(), knowsSlot: [] };
  const mirror = new MotionMirror(content.enemies, (cue) => cues.push(cue));
  /** Gives the number of bytes that it took. */
  function update(hasViewChanged) {
    const motion = new MotionWriter();
    projection.write(view, hasViewChanged, motion);
    mirror.read(new MotionReader(Uint8Array.from(motion.bytes)), world.tick);
    return motion.bytes.length;
  }
  function poseOf(id) {
    const pose = {};
    mirror.poses.get(id).copyTo(pose);
    return pose;
  }
  return { cues, view, mirror, update, poseOf };
}

function sync(world, projection) {
  projection.sync();
  clearChanges(world);
}

test('any whole number crosses the wire exactly', () => {
  fc.assert(
    fc.property(fc.maxSafeNat(), fc.integer(), (whole, signed) => {
      const writer = new MotionWriter();
      writer.whole(whole);
      writer.signed(signed);
      const reader = new MotionReader(Uint8Array.from(writer.bytes));
      expect([reader.whole(), reader.signed(), reader.isDone]).toEqual([whole, signed, true]);
    }),
  );
});

test('poses cross the wire exactly, anywhere in the world, also to a client that comes late', () => {
  const quarters = (min, max) => fc.integer({ min: min * 4, max: max * 4 }).map((steps) => steps / 4);
  const pose = fc.record({
    x: quarters(-65_600, 65_600),
    y: quarters(-1900, 28_400),
    facing: fc.nat(63),
    use: fc.nat(2),
  });
  const world = newWorld();
  fc.assert(
    fc.property(fc.array(pose), (poses) => {
      const projection = new MotionProjection(world);
      const clients = [];
      for (const next of poses) {
        Object.assign(world.crew.get(1), next);
        sync(world, projection);
        clients.push(clientOf(world, projection));
        for (const client of clients) {
          client.update(client === clients.at(-1));
          expect(client.poseOf(1)).toEqual({ ...next });
        }
      }
    }),
  );
});

test("a straight walk takes one byte for each update, an enemy's step two, and a rest none", () => {
  const world = newWorld({ with: content });
  const enemy = addEnemy(world, content.enemies[0], tileAtColumn(0, 40));
  const projection = new MotionProjection(world);
  const client = clientOf(world, projection);
  client.view.chunks.add(chunkOf(enemy.from));
  const bytesAfter = (change) => {
    change();
    sync(world, projection);
    return client.update(true);
  };
  const walk = () => {
    world.crew.get(1).x += 14;
  };
  for (let turn = 0; turn < 2; turn++) bytesAfter(walk);
  expect([walk, () => setCourse(world, enemy, Stance.walk, 2), () => {}].map(bytesAfter)).toEqual([1, 2, 0]);
});

test('through comings and goings, each client has the crew and just the enemies in its chunks, and hears of each kill there', () => {
  const random = new Random(3);
  const pick = (list) => list[random.between(0, list.length - 1)];
  const somewhere = () => tileAtColumn(random.between(-30, 30), random.between(30, 70));
  const world = newWorld({ with: content });
  const projection = new MotionProjection(world);
  const clients = [clientOf(world, projection), clientOf(world, projection)];
  const changes = [
    (enemy) => setCourse(world, enemy, Stance.walk, random.between(0, 5)),
    (enemy) => setCourse(world, enemy, Stance.idle),
    (enemy) => setBuried(world, enemy, !enemy.isBuried),
    (enemy) => {
      Object.assign(world.enemies.edit(enemy), { attack: 0, aim: somewhere() });
      setCourse(world, enemy, Stance.windup);
    },
    (enemy) => {
      world.enemies.edit(enemy).to = somewhere();
      setCourse(world, enemy, Stance.walk);
    },
    (enemy) => {
      world.enemies.edit(enemy).hp = random.between(0, 1) * random.between(1, 5000);
      if (enemy.hp === 0 || random.next() < 0.3) removeEnemy(world, enemy);
    },
  ];
  const shown = ({ id, kind, hp, isBuried, from, to, side, stance, aim, since }) => ({
    ...{ id, kind: kind.id, hp, isBuried, from, to, side, stance },
    ...(stance === Stance.windup && { aim, since }),
  });
  const listed = (enemies) => [...enemies].sort((a, b) => a.id - b.id).map(shown);
  let kills = 0;
  for (let round = 0; round < 400; round++) {
    world.tick++;
    if (round % 7 === 0) {
      const player = random.between(2, 4);
      const held = [...world.enemies.values()];
      world.enemies.clear();
      run(world, [world.crew.has(player) ? { type: 'leave', player } : { type: 'join', player, name: 'Mate' }]);
      for (const enemy of held) world.enemies.set(enemy.id, enemy);
    }
    for (let count = 0; count < 2; count++) addEnemy(world, pick(content.enemies), somewhere());
    const before = [...world.enemies.values()];
    for (let count = 0; count < before.length / 6; count++) pick(changes)(pick([...world.enemies.values()]));
    sync(world, projection);
    for (const { view, mirror, cues, update } of clients) {
      const slain = before.filter(({ id, hp }) => hp === 0 && mirror.enemies.has(id)).map(({ id }) => id);
      const [chunk, hasViewChanged] = [chunkOf(somewhere()), round === 0 || random.next() < 0.2];
      if (hasViewChanged && !view.chunks.delete(chunk)) view.chunks.add(chunk);
      update(hasViewChanged);
      const inView = [...world.enemies.values()].filter(({ from }) => view.chunks.has(chunkOf(from)));
      expect(listed(mirror.enemies.values())).toEqual(listed(inView));
      expect(new Set(mirror.poses.keys())).toEqual(new Set(world.crew.keys()));
      const heard = cues.splice(0).filter(({ type }) => type === 'enemySlain');
      expect(new Set(heard.map(({ enemy }) => enemy.id))).toEqual(new Set(slain));
      kills += slain.length;
    }
  }
  expect(kills).toBeGreaterThan(50);
});
