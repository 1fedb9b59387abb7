import { setMaxListeners } from 'node:events';
import { getPriority, setPriority } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { callApi, type Endpoint } from '../../shared/protocol/api-client.ts';
import { MAX_STAGINGS } from '../../shared/protocol/limits.ts';
import type { WorldSocket } from '../../shared/replica/connection.ts';
import { Bot } from '../bots/bot.ts';
import { messageOf } from '../plain-error.ts';
import type { Plan } from './plan.ts';
import { SCENARIOS } from './scenarios.ts';
import { count, emptyTally, type Tally } from './tally.ts';

export interface Assignment {
  server: Endpoint;
  plan: Plan;
  worlds: { index: number; world: string; invite: string; players: number }[];
}
export type WorkerReport = { tally: Tally; phase: 'joining' | 'playing' | 'done' };

/** On average. Answering costs the server time that real players never ask of it. */
const AUDIT_EVERY_MS = 4000;
const CHURN_EVERY_MS = 8000;
const REPORT_EVERY_MS = 250;

let tally = emptyTally();
let phase: WorkerReport['phase'] = 'joining';
const stopping = new AbortController();
setMaxListeners(0, stopping.signal);
const lives: Promise<void>[] = [];

const pause = (milliseconds: number): Promise<boolean> =>
  sleep(milliseconds, true, { signal: stopping.signal }).catch(() => false);

/** Counts each frame with its WebSocket header, and holds frames back for half the latency each way. */
function tap({ connection }: WorldSocket, latencyMs: number, onBytes: (bytes: number) => void): void {
  const { onmessage, onclose } = connection.events;
  const later = (run: () => void): void => void (latencyMs === 0 ? run() : setTimeout(run, latencyMs / 2));
  connection.events.onmessage = (event: MessageEvent<ArrayBuffer>) => {
    const { byteLength } = event.data;
    onBytes(byteLength + (byteLength < 126 ? 2 : byteLength < 65_536 ? 4 : 10));
    later(() => onmessage?.(event));
  };
  if (latencyMs === 0) return;
  const send = connection.send.bind(connection);
  connection.events.onclose = (event: CloseEvent) => later(() => onclose?.(event));
  connection.send = (data) => {
    const copy = Uint8Array.from(data);
    later(() => connection.isOpen && send(copy));
  };
}

async function join({ server, plan }: Assignment, world: string, invite: string, key?: string): Promise<Bot> {
  let bytes = 0;
  let bot: Bot | undefined;
  const onBytes = (more: number): void => {
    if (bot === undefined) bytes += more;
    else tally.downBytes += more;
  };
  bot = await Bot.join(server, {
    world,
    invite,
    key,
    onSocket: (socket) => tap(socket, plan.latency, onBytes),
    onAck: (milliseconds) => count(tally.ackMs, milliseconds),
    onTick(lateMs) {
      count(tally.lateMs, lateMs);
      tally.botTicks++;
      tally.enemiesSeen += bot?.view.enemies.size ?? 0;
    },
  });
  tally.joinBytes = Math.max(tally.joinBytes, bytes);
  bot.session.onEvent((event) => {
    if (event.type === 'mined') tally.tilesDug++;
  });
  return bot;
}

/** One bot's part in the run, from its start to its leaving. */
async function live(
  assignment: Assignment,
  { world, invite, players, index }: Assignment['worlds'][number],
  first: Bot,
): Promise<void> {
  const { behaviour, churns } = SCENARIOS[assignment.plan.scenario];
  const think = behaviour?.(index * 1000 + first.view.me.id, players);
  let isDropMeant = false;
  const adopt = (bot: Bot): Bot => {
    bot.behaviour = think;
    bot.session.onLink((link) => {
      if (link.state === 'open') tally.reconnects++;
      else if (link.state === 'closed' && link.why !== 'left') tally.errors.push(link.message);
      else if (link.state === 'reconnecting' && !isDropMeant) tally.errors.push(`a connection was lost (${link.why})`);
      isDropMeant = false;
    });
    return bot;
  };
  let bot = adopt(first);
  for (let waitMs = 1000; await pause(waitMs * (0.5 + Math.random())); waitMs = AUDIT_EVERY_MS) {
    const agrees = await bot.session.audit();
    tally.audits += Number(agrees !== undefined);
    tally.desyncs += Number(agrees === false);
    if (!churns || bot.session.link.state !== 'open' || Math.random() > AUDIT_EVERY_MS / CHURN_EVERY_MS) continue;
    isDropMeant = Math.random() < 0.5;
    if (isDropMeant) bot.session.drop();
    else {
      await bot.leave();
      if (!(await pause(Math.random() * CHURN_EVERY_MS))) return;
      bot = adopt(await join(assignment, world, invite, bot.key));
      tally.reconnects++;
    }
  }
  // The digs that are still on their way are confirmed, and counted, before it goes.
  bot.behaviour = undefined;
  await sleep(300 + assignment.plan.latency);
  await bot.leave();
}

async function startCrew(assignment: Assignment, crew: Assignment['worlds'][number]): Promise<void> {
  const { server, plan } = assignment;
  const { world, invite, index } = crew;
  const bots: Bot[] = [];
  try {
    if (plan.dug > 0) await callApi(server, 'admin/stage', { world, stagings: [{ type: 'tunnels', tiles: plan.dug }] });
    const joins = await Promise.allSettled(Array.from({ length: crew.players }, () => join(assignment, world, invite)));
    for (const joining of joins) {
      if (joining.status === 'fulfilled') bots.push(joining.value);
      else tally.errors.push(messageOf(joining.reason));
    }
    tally.joined += bots.length;
    if (bots.length === 0) return;
    const players = bots.map(({ view }) => view.me.id);
    const { stage, restage } = SCENARIOS[plan.scenario];
    const apply = async (scene: typeof stage): Promise<void> => {
      const stagings = scene?.({ index, players, view: bots[0].view, enemies: plan.enemies }) ?? [];
      while (stagings.length > 0)
        await callApi(server, 'admin/stage', { world, stagings: stagings.splice(0, MAX_STAGINGS / 2) });
    };
    await apply(stage);
    setInterval(() => apply(restage).catch((error) => tally.errors.push(messageOf(error))), 60_000);
  } catch (error) {
    tally.errors.push(messageOf(error));
  }
  for (const bot of bots)
    lives.push(live(assignment, crew, bot).catch((error) => void tally.errors.push(messageOf(error))));
}

function report(then?: () => void): void {
  process.send?.({ tally, phase } satisfies WorkerReport, () => then?.());
  tally = emptyTally();
}

// On the server's own machine, the bots wait for the server and not the other way round. If they then run late, the report says so.
setPriority(Math.max(getPriority(), 10));
process.on('disconnect', () => process.exit());
// Ctrl-C reaches the whole process group, and it is the load test's to wind things down.
process.on('SIGINT', () => {});
process.on('message', async (message: Assignment | 'stop') => {
  if (message === 'stop') {
    stopping.abort();
    await Promise.all(lives);
    phase = 'done';
    report(() => process.exit());
    return;
  }
  setInterval(report, REPORT_EVERY_MS);
  for (const crew of message.worlds) if (!stopping.signal.aborted) await startCrew(message, crew);
  phase = 'playing';
});
