import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { UnreadableRecording } from '../../server/recording/bytes.ts';
import { entriesIn, MemorySink, packRecording, readRecording, saveIn } from '../../server/recording/file.ts';
import { Playback } from '../../server/recording/playback.ts';
import { surplusParts } from '../../server/recording/retention.ts';
import { scanRecording } from '../../server/recording/timeline.ts';
import { hashOfWorld } from '../../server/simulator/history.ts';
import { replay } from '../../server/simulator/replay/replay.ts';
import { simulate } from '../../server/simulator/simulate.ts';
import { tileAtColumn, tileUnder } from '../../shared/hex/tile.ts';
import { Close } from '../../shared/protocol/socket/messages.ts';
import { Random } from '../../shared/worldgen/random.ts';
import { memoryWorld, settled, sleep, until } from '../support/memory.ts';
import { content } from '../support/world.ts';

const RELEASE = { version: '1.0.0', build: 'abc' };
const fileOf = (pieces) => packRecording(RELEASE, pieces);
const read = (file) => readRecording(file, RELEASE.version);

function recordedWorld(options = {}) {
  const sink = new MemorySink();
  const world = memoryWorld({ recordTo: sink, ...options });
  async function recording() {
    await settled(world.server.live?.stop(Close.serverStopping) ?? Promise.resolve());
    return read(fileOf(sink.pieces));
  }
  return { ...world, sink, recording };
}

describe('a game with faults', () => {
  const sink = new MemorySink();
  let played;
  beforeAll(async () => {
    played = await simulate(content, { seed: 3, ticks: 2500, players: 3, faults: true, recordTo: sink });
  });

  test('replays to the same hashes and figures, through its reloads', () => {
    const { stateHash, tilesDug, downs, harm, timeShares, upheavals, firsts } = played;
    const report = replay(read(fileOf(sink.pieces)));
    expect(report).toMatchObject({ matches: true, stateHash, tilesDug, downs, harm, timeShares, upheavals, firsts });
    expect(report.reloads).toBeGreaterThan(0);
    expect(report.hashesChecked).toBeGreaterThan(50);
  });

  test('plays on from a save taken anywhere in mid-run as the live run did', () => {
    const recording = read(fileOf(sink.pieces));
    const { keyframes } = scanRecording(recording);
    expect(keyframes.length).toBeGreaterThan(5);
    for (const keyframe of keyframes) {
      const playback = new Playback(recording, keyframe);
      for (let step = playback.step(); step && playback.position < keyframe.position + 200; step = playback.step())
        if (step.type === 'check') expect(step.matches, `from ${keyframe.position}`).toBe(true);
    }
  });

  test('plays as far as it is whole when its file is cut off', () => {
    const file = fileOf(sink.pieces);
    const report = replay(read(file.subarray(0, file.length - 20)));
    expect(report).toMatchObject({ matches: true, isCutOff: true });
    expect(report.ticks).toBeGreaterThan(1500);
    expect(report.ticks).toBeLessThan(read(file).ticks);
  });
});

describe('the reader', () => {
  const sink = new MemorySink();
  beforeAll(() => simulate(content, { seed: 1, ticks: 200, players: 2, faults: false, recordTo: sink }));

  function outcomeOf(job) {
    try {
      return job();
    } catch (error) {
      if (!(error instanceof UnreadableRecording) || error.message.includes('\n')) throw error;
      return 'refused';
    }
  }

  test('names the version that made a recording, whatever follows its first line', () => {
    const file = Buffer.from('deepwick-recording {"version":"9.1.0","build":"f00","more":1}\nanything');
    expect(() => read(file)).toThrow('was made by Deepwick 9.1.0 (build f00), and only that version can play it');
  });

  test('takes no file with a changed byte, or a missing end, for whole', () => {
    const [file, random] = [fileOf(sink.pieces), new Random(1)];
    for (let run = 0; run < 300; run++) {
      const changed = Buffer.from(run % 3 === 0 ? file.subarray(0, random.between(0, file.length - 1)) : file);
      const firstFrame = file.indexOf('\n') + 1;
      if (run % 3 !== 0)
        changed[random.between(firstFrame, run % 3 === 1 ? file.length - 1 : firstFrame + 9)] ^= random.between(1, 255);
      expect(outcomeOf(() => (read(changed).isCutOff ? 'cut off' : 'whole'))).not.toBe('whole');
    }
  });

  test('refuses or plays pieces that were changed under a good checksum, and throws nothing else', () => {
    const random = new Random(2);
    const outcomes = new Set();
    for (let run = 0; run < 80; run++) {
      const at = run % 4 === 0 ? 0 : 1;
      const bytes = inflateRawSync(sink.pieces[at].data);
      bytes[random.between(0, bytes.length - 1)] = random.between(0, 255);
      const pieces = sink.pieces.slice(0, 2).with(at, { ...sink.pieces[at], data: deflateRawSync(bytes) });
      outcomes.add(outcomeOf(() => (replay(read(fileOf(pieces))).matches ? 'matches' : 'differs')));
    }
    expect([...outcomes]).toEqual(expect.arrayContaining(['refused', 'differs']));
  });

  test('refuses a piece that unpacks to too much, and too many ticks', () => {
    const emptyTicks = (count) =>
      fileOf([sink.pieces[0], { isSave: false, data: deflateRawSync(Buffer.alloc(count)) }]);
    expect(() => read(emptyTicks(5 * 2 ** 20))).toThrow('too large');
    expect(() => read(emptyTicks(1_800_000))).toThrow('more than 1728000 ticks');
  });
});

test('chat is not in a recording, and the replay matches without it', async () => {
  const world = recordedWorld();
  const bot = await world.join();
  bot.session.act({ type: 'chat', text: 'my door code is 4711' });
  await until(() => bot.chat().length > 0);
  const recording = await world.recording();
  const unpacked = Buffer.concat(recording.pieces.map(({ data }) => inflateRawSync(data))).toString();
  expect(unpacked).toContain('"chat"');
  expect(unpacked).not.toContain('door code');
  expect(replay(recording)).toMatchObject({ matches: true, stateHash: hashOfWorld(world.server.world) });
});

test('a change that no command made is found within two seconds, even in a tile far from anyone', async () => {
  const world = recordedWorld();
  await world.join();
  await sleep(5000);
  const { tick, terrain } = world.server.world;
  terrain.damage(tileAtColumn(300, 200), 0.5);
  await sleep(5000);
  const { matches, firstDifference } = replay(await world.recording());
  expect(matches).toBe(false);
  expect(firstDifference.lastGoodTick).toBeLessThanOrEqual(tick);
  expect(firstDifference.tick - tick).toBeGreaterThan(0);
  expect(firstDifference.tick - tick).toBeLessThanOrEqual(40);
});

test("a down has its cause and the player's lag and round trip, in the replay and in the log of the fall", async () => {
  const world = recordedWorld({ difficulty: 'normal' });
  const bot = await world.join({ name: 'Ann', latencyMs: 200 });
  const [tile, kind] = [tileAtColumn(0, 30), content.enemies[0].id];
  await world.stage(
    { type: 'cave', tile, radius: 4 },
    { type: 'teleport', player: bot.id, tile },
    { type: 'health', player: bot.id, hp: 1 },
  );
  await world.stage({
    type: 'enemy',
    kind,
    tile: tileUnder(world.server.world.crew.get(bot.id).x + 80, world.server.world.crew.get(bot.id).y),
  });
  const fall = await until(() => world.log.find(({ msg }) => msg === 'fell'));
  expect(fall).toMatchObject({ playerName: 'Ann', cause: `blow from ${kind}`, pingMs: 200 });
  expect(fall.lagMs).toBeGreaterThanOrEqual(200);
  const [ann] = replay(await world.recording()).players;
  expect(ann).toMatchObject({
    name: 'Ann',
    reactions: 0,
    roundTripMs: { median: 200 },
    downs: [{ cause: fall.cause, lagMs: fall.lagMs }],
  });
  expect(ann.warnings).toBeGreaterThan(0);
});

test('when pieces cannot be written the World plays and is saved as ever, and a new part begins a minute later', async () => {
  const world = recordedWorld();
  await world.join();
  await sleep(1000);
  world.sink.append = () => Promise.reject(new Error('the disk is full'));
  await sleep(25_000);
  expect(world.server.live.runner.state).toBe('running');
  delete world.sink.append;
  await sleep(70_000);
  const recording = await world.recording();
  const saves = recording.pieces.filter(({ isSave }) => isSave).map((piece) => saveIn(piece).isLoad);
  expect(saves).toEqual([true, false]);
  expect(replay(recording)).toMatchObject({ matches: true, stateHash: hashOfWorld(world.server.world) });
  expect([...entriesIn(recording.pieces.at(-1))].at(-1).type).toBe('check');
});

describe('what is kept', () => {
  const part = (world, number, more) => ({
    world,
    part: number,
    ticks: 36_000,
    bytes: 100,
    has_fault: 0,
    changed_at: number,
    ...more,
  });
  const surplus = (parts, maxBytes) => surplusParts(parts, maxBytes).map(({ world, part }) => world + part);
  const seven = [7, 6, 5, 4, 3, 2, 1];

  test("is each world's last two hours, and its last part in which a tick threw", () => {
    const parts = [...seven.map((number) => part('a', number, { has_fault: Number(number < 3) })), part('b', 1)];
    expect(surplus(parts, 1e6)).toEqual(['a3', 'a1']);
  });

  test('is, under the cap, the newest of any world, and a tick that threw before all', () => {
    expect(surplus([part('a', 4), part('b', 3), part('a', 2), part('b', 1, { has_fault: 1 })], 250)).toEqual([
      'b3',
      'a2',
    ]);
  });
});
