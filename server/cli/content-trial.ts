import { once } from 'node:events';
import type { Content } from '../../shared/content/schema.ts';
import type { WorldOptions } from '../../shared/game/status.ts';
import { tileAtColumn } from '../../shared/hex/tile.ts';
import { callApi } from '../../shared/protocol/api-client.ts';
import { makeLink, newSecret } from '../../shared/protocol/links.ts';
import type { Staging } from '../../shared/protocol/staging.ts';
import { Bot } from '../bots/bot.ts';
import { difficultyMistake } from '../content/difficulties.ts';
import { loadMods } from '../content/load-content.ts';
import { didYouMean } from '../content/mistakes.ts';
import { startOwnServer } from '../loadtest/own-server.ts';
import { PlainError } from '../plain-error.ts';
import { print } from './options.ts';

const CAVE_RADIUS = 6;
/** The one player of a world that `admin/create` has just made. */
const OWNER = 1;

interface Flags {
  row?: number;
  column: number;
  give?: Record<string, number>;
  difficulty: WorldOptions['difficulty'];
  seed: number;
  json?: boolean;
}

function sceneOf(content: Content, { row, column, give = {} }: Flags): Staging[] {
  const known = [...content.items, ...content.tools].map(({ id }) => id);
  const unknown = Object.keys(give).find((id) => !known.includes(id));
  if (unknown !== undefined) throw new PlainError(`there is no item or pick "${unknown}"${didYouMean(unknown, known)}`);
  const gifts = Object.entries(give).map(
    ([item, count]): Staging => ({ type: 'give', player: OWNER, items: { [item]: count } }),
  );
  if (row === undefined) return gifts;
  const tile = tileAtColumn(column, row);
  return [...gifts, { type: 'cave', tile, radius: CAVE_RADIUS }, { type: 'teleport', player: OWNER, tile }];
}

/** Runs a server of its own on a temporary folder, so nothing that is given here can reach a real world. */
export async function tryContent(folders: string[], flags: Flags): Promise<void> {
  const { content, warnings } = loadMods(folders);
  const mistake = difficultyMistake(content, flags.difficulty);
  if (mistake !== undefined) throw new PlainError(`--difficulty: ${mistake}`);
  const scene = sceneOf(content, flags);
  for (const warning of warnings) console.error(`warning: ${warning}`);
  const stopping = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stopping.abort());
  const server = await startOwnServer({ args: folders.flatMap((folder) => ['--content', folder]) });
  try {
    const key = newSecret();
    const { world } = await callApi(server, 'admin/create', {
      seed: flags.seed,
      options: { difficulty: flags.difficulty },
      owner: { key, playerName: 'Modder' },
      keep: true,
    });
    // A player has a bag and a place only once they have joined.
    const bot = await Bot.join(server, { world, key });
    try {
      for (const staging of scene) await callApi(server, 'admin/stage', { world, stagings: [staging] });
    } finally {
      await bot.leave();
    }
    const { pass } = await callApi(server, 'pass', { world, key });
    const link = makeLink(server.url, { world, pass });
    print(flags.json, { link }, [
      'Open this to play:',
      '',
      `  ${link}`,
      '',
      'Ctrl-C stops, and throws the world away.',
    ]);
    if (!stopping.signal.aborted) await once(stopping.signal, 'abort');
  } finally {
    await server.stop();
  }
}
