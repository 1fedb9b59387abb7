import { inspect } from 'node:util';
import { pino } from 'pino';
import { Bot } from '../../server/bots/bot.ts';
import { Line } from '../../server/simulator/memory/line.ts';
import { MemoryServer } from '../../server/simulator/memory/server.ts';
import { createWorld } from '../../server/step/create.ts';
import { Session } from '../../shared/replica/session.ts';
import { Random } from '../../shared/worldgen/random.ts';
import { content } from './world.ts';

/* The real runner with real replicas, joined in memory. Time passes only while a test waits, on its latest world's clock. */

let clock;
let turning;

/** Shared, so that several waits at once turn the clock only once. */
function turnALittle() {
  turning ??= clock.turn(10).finally(() => {
    turning = undefined;
  });
  return turning;
}

/** Gives what `read` gives once `isDone` holds for it. */
async function untilValue(read, isDone, limitMs = 120_000) {
  for (const endMs = clock.now() + limitMs; ; await turnALittle()) {
    const value = read();
    if (isDone(value)) return value;
    if (clock.now() > endMs) throw new Error(`waited in vain for ${read}, which last gave ${inspect(value)}`);
  }
}

export const until = (check, limitMs) => untilValue(check, Boolean, limitMs);

export async function sleep(ms) {
  const endMs = clock.now() + ms;
  await until(() => clock.now() >= endMs, ms);
}

export async function settled(promise) {
  let isSettled = false;
  const note = () => {
    isSettled = true;
  };
  promise.then(note, note);
  await until(() => isSettled);
  return promise;
}

/** Keeps what a bot is told, and makes its questions turn the clock. */
function equip(bot, line) {
  const { session } = bot;
  const [links, notices, events] = [[], [], []];
  session.onLink(({ state, why }) => links.push(why ?? state));
  session.onNotice((notice) => notices.push(notice));
  session.onEvent((event) => events.push(event));
  for (const name of ['differences', 'fetchMap', 'fetchRecord', 'leave']) {
    const ask = session[name].bind(session);
    session[name] = () => settled(ask());
  }
  const chat = () => events.filter(({ type }) => type === 'chat').map(({ text }) => text);
  async function notice(type) {
    const found = await until(() => notices.find((one) => one.type === type));
    return notices.splice(notices.indexOf(found), 1)[0];
  }
  return Object.assign(bot, { id: bot.view.me.id, line, links, notices, events, chat, notice });
}

export function memoryWorld({
  seed = 1,
  difficulty = 'peaceful',
  with: data = content,
  from,
  recordTo,
  ...options
} = {}) {
  const lines = [];
  const log = pino({}, { write: (line) => lines.push(JSON.parse(line)) });
  const first = from ?? createWorld(data, { seed, secret: 'secret', options: { difficulty, ...options } });
  const server = new MemoryServer(first, { log, recordTo });
  clock = server.clock;
  server.addMember('Owner');
  const send = (order) => settled(server.send(order));
  const run = (...commands) => send({ type: 'commands', commands });
  return {
    server,
    disk: server.disk,
    log: lines,
    send,
    run,
    stage: (...stagings) => run(...stagings.map((staging) => ({ type: 'stage', staging }))),
    /** The name of a member joins as that member. */
    async join({ name = `Bot ${server.roster.members.size + 1}`, probes, attention = 'playing', ...quality } = {}) {
      if (![...server.roster.members.values()].some((member) => member.name === name)) server.addMember(name);
      const line = new Line(server.clock, new Random(server.roster.members.size), quality);
      const session = await settled(Session.joinThrough(server.gateway(line), { world: '', key: name }, probes));
      session.attention = attention;
      return equip(new Bot(session, name, server.clock.now() + 7), line);
    },
  };
}
