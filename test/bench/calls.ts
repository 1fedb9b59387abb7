import { join } from 'node:path';
import { fetchReply } from '../../shared/protocol/api-client.ts';
import { newSecret } from '../../shared/protocol/links.ts';
import { operatorOf } from '../support/operator.ts';
import { cli, startServer, tempFolder } from '../support/server.ts';
import { median, millisecondsOf, show, sideBySide } from './report.ts';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);

/** Each command and route that reads or rewrites worlds, on a server with so many of them, of which one has so many tiles dug. */
async function callsOn(worlds, tiles) {
  const server = await startServer();
  for (let made = 1; made < worlds; made++) await server.createWorld();
  const world = await server.createWorld();
  await world.stage({ type: 'tunnels', tiles });
  const [bot, guest] = [await world.join(), await world.join()];
  const { operatorKey } = await operatorOf(server);
  const player = guest.view.me.id;
  const newFile = () => join(tempFolder(), 'file');
  const post = (route, body) => () =>
    fetchReply(server, route, { method: 'POST', body: JSON.stringify(body) }, (response) => response.arrayBuffer());
  const owner = (route, body) => post(route, { ...world.owner, ...body });
  const operator = (route, body) => post(`operator/${route}`, { operatorKey, ...body });
  const command = (args) => async () => {
    const { code, stderr } = await cli([...args(), '--data', server.data]);
    if (code !== 0) throw new Error(stderr);
  };
  const worldCommand = (name, ...more) => command(() => ['world', name, world.id, ...more.map((make) => make())]);
  await server.api('owner/back-up', world.owner);
  const [backup] = (await server.api('owner/backups', world.owner)).backups;
  return {
    '/healthz': () => fetch(`${server.url}healthz`).then((response) => response.text()),
    '/metrics': () => server.metric('deepwick_players'),
    info: post('info', {}),
    peek: owner('peek'),
    standings: post('standings', { keys: [world.owner] }),
    join: owner('join'),
    members: owner('members'),
    "a player's map": () => bot.session.fetchMap(),
    'owner/rename': () => owner('owner/rename', { name: newSecret().slice(0, 9) })(),
    'owner/role': owner('owner/role', { player, role: 'moderator' }),
    'owner/options': owner('owner/options', { options: { maxPlayers: 9 } }),
    'owner/backups': owner('owner/backups'),
    'owner/back-up': owner('owner/back-up'),
    'owner/journal': owner('owner/journal'),
    'owner/recording': owner('owner/recording'),
    'operator/status': operator('status'),
    'operator/announce': operator('announce', { text: 'Hello' }),
    'operator/export': operator('export', { world: world.id }),
    status: command(() => ['status']),
    'world list': command(() => ['world', 'list']),
    'world inspect': worldCommand('inspect'),
    'world verify, of one': worldCommand('verify'),
    'world verify, of all': command(() => ['world', 'verify']),
    'world backup, of all': command(() => ['world', 'backup']),
    'world export': worldCommand('export', newFile),
    'world export --all': command(() => ['world', 'export', '--all', tempFolder()]),
    'world recording': worldCommand('recording', newFile),
    'world map': worldCommand('map', newFile),
    'owner/rollback': owner('owner/rollback', { backup: backup.id }),
    'owner/new-generation': owner('owner/new-generation'),
    'owner/reset': owner('owner/reset'),
  };
}

export async function calls() {
  const [small, large] = [await callsOn(1, 10_000), await callsOn(200, 1_000_000)];
  for (const name of Object.keys(small)) {
    const jobs = [small, large].map((callsOf) => () => millisecondsOf(callsOf[name]));
    const [few, many] = (await sideBySide(ROUNDS, jobs)).map(median);
    show(`${name}: ${Math.round(few)} ms with one small world; with 200, one large`, many, 'ms');
  }
}
