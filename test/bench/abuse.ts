import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { runLoad } from '../../server/loadtest/run.ts';
import { newSecret } from '../../shared/protocol/links.ts';
import { INPUT_FRAME, rawClient } from '../support/raw-client.ts';
import { startServer } from '../support/server.ts';
import { median, show, sideBySide } from './report.ts';
import { PLAN } from './rooms.ts';

/** Each comes back, as the same player, twice a second. */
const MISBEHAVIOURS = {
  floods: ({ socket }) => {
    for (let frame = 0; frame < 5000; frame++) socket.send(INPUT_FRAME);
  },
  garbage: ({ socket }) => socket.send(Buffer.alloc(2000, 20)),
  stopsReading: ({ socket }) => {
    socket.pause();
    for (let frame = 0; frame < 20; frame++) socket.send(Buffer.of(17, 2));
  },
};

async function misbehave(server, world, signal) {
  const idlers = Array.from({ length: 200 }, () => connect(server.port, '127.0.0.1').on('error', () => {}));
  for (const idler of idlers) idler.write('GET / HTTP/1.1\r\n');
  const loop = async (act) => {
    for (const key = newSecret(); !signal.aborted; await sleep(500)) act(await rawClient(server, world, { key }));
  };
  await Promise.all(Object.values(MISBEHAVIOURS).map(loop));
  for (const idler of idlers) idler.destroy();
}

export async function abuse() {
  const server = await startServer();
  const world = await server.createWorld();
  await world.stage({ type: 'tunnels', tiles: 100_000 });
  const run = () => runLoad(server.admin, { ...PLAN, scenario: 'fight', players: 32, seconds: 15, warmUp: 3 });
  const [calm, abused] = await sideBySide(3, [
    run,
    async () => {
      const over = new AbortController();
      const [report] = await Promise.all([run().finally(() => over.abort()), misbehave(server, world, over.signal)]);
      return report;
    },
  ]);
  const figure = (reports, read) => median(reports.map(read));
  for (const [name, read, slackMs] of [
    ['Tick p50', ({ tickMs }) => tickMs.p50, 0.5],
    ['Tick p99', ({ tickMs }) => tickMs.p99, 2],
    ['Input acknowledged p99', ({ inputAckMs }) => inputAckMs.p99, 5],
  ]) {
    show(`${name}, calm`, figure(calm, read), 'ms');
    show(`${name}, under abuse`, figure(abused, read), 'ms', { atMost: 1.2 * figure(calm, read) + slackMs });
  }
  show('Memory after the first calm run', calm[0].serverRssBytes / 1e6, 'MB');
  show('Memory after the last run under abuse', abused.at(-1).serverRssBytes / 1e6, 'MB', {
    atMost: calm[0].serverRssBytes / 1e6 + 50,
  });
  show(
    'Errors and desyncs of the honest players',
    abused.reduce((sum, { errors, desyncs }) => sum + errors + desyncs, 0),
    '',
    { atMost: 0 },
  );
  for (const reason of ['flood', 'garbage'])
    show(`Connections cut for ${reason}`, await server.metric(`deepwick_refusals_total{reason="${reason}"}`), '', {
      atLeast: 1,
    });
}
