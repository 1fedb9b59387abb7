// `content try`: plays mods in a throwaway world.

import { mkdtempSync, rmSync, watch } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { callApi } from '../../../shared/protocol/api-client.ts';
import { makeLink, newSecret } from '../../../shared/protocol/links.ts';
import { freshTrialWorld, setScene, storeTrialWorld } from '../../admin/trial-world.ts';
import { difficultyMistake } from '../../content/difficulties.ts';
import { type LoadedContent, loadMods } from '../../content/load-content.ts';
import { BadContent } from '../../content/mistakes.ts';
import { readServer } from '../../loadtest/figures/server-figures.ts';
import { type OwnServer, startOwnServer } from '../../loadtest/own-server.ts';
import { pause } from '../../loadtest/pause.ts';
import { messageOf, PlainError } from '../../plain-error.ts';
import type { World } from '../../world/world.ts';
import { print } from '../options.ts';
import { type SceneFlags, sceneOf, type TrialScene } from './content-scene.ts';

const POLL_MS = 200;
/** An editor saves a file in several steps, and may save several files at once. */
const SETTLE_MS = 300;

interface Flags extends SceneFlags {
  difficulty: string;
  seed: number;
  json?: boolean;
}

/** One state of the mods' files, made into a world. */
interface Trial {
  /** Equal for mods whose files hold the same data. */
  fingerprint: string;
  world: World;
  scene: TrialScene;
}

const fingerprintOf = ({ mods }: LoadedContent): string => JSON.stringify(mods);

function trialOf(loaded: LoadedContent, flags: Flags): Trial {
  const mistake = difficultyMistake(loaded.content, flags.difficulty);
  if (mistake !== undefined) throw new PlainError(`--difficulty: ${mistake}`);
  const world = freshTrialWorld(loaded.content, flags.seed, { difficulty: flags.difficulty });
  const scene = sceneOf(world, flags);
  setScene(world, scene.stagings);
  for (const warning of loaded.warnings) console.error(`warning: ${warning}`);
  return { fingerprint: fingerprintOf(loaded), world, scene };
}

/** Undefined if the files say what they said before, or have a mistake, which is printed. */
function editedTrial(folders: string[], flags: Flags, playing: Trial): Trial | undefined {
  try {
    const loaded = loadMods(folders);
    return fingerprintOf(loaded) === playing.fingerprint ? undefined : trialOf(loaded, flags);
  } catch (error) {
    if (!(error instanceof PlainError)) throw error;
    const mistakes = error instanceof BadContent ? error.mistakes : [error.message];
    console.error([...mistakes, 'Not reloaded: the game goes on as it was.'].join('\n'));
  }
}

/** Returns a function that is true once after each burst of saves has ended. */
function watchForSaves(folders: string[], signal: AbortSignal): () => boolean {
  let savedAtMs = Infinity;
  for (const folder of folders) {
    watch(folder, { signal }, () => {
      savedAtMs = performance.now();
    }).on('error', (error) => console.error(`Edits to ${folder} are no longer noticed: ${messageOf(error)}`));
  }
  return () => {
    const isOver = performance.now() - savedAtMs >= SETTLE_MS;
    if (isOver) savedAtMs = Infinity;
    return isOver;
  };
}

/** Gives a function to call now and then, which sets the scene's enemies each time that the modder has come. */
function watchForArrivals(server: OwnServer, world: string, { onArrival }: TrialScene): () => Promise<void> {
  let wasPresent = false;
  return async () => {
    if (onArrival.length === 0) return;
    const isPresent = ((await readServer(server))?.processes[0].players ?? 0) > 0;
    if (isPresent && !wasPresent) await callApi(server, 'admin/stage', { world, stagings: onArrival });
    wasPresent = isPresent;
  };
}

/** Runs a server of its own on a temporary folder, so nothing that is given here can reach a real world. */
export async function tryContent(folders: string[], flags: Flags): Promise<void> {
  let trial = trialOf(loadMods(folders), flags);
  const stopping = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stopping.abort());
  const wasSaved = watchForSaves(folders, stopping.signal);
  const [data, key] = [mkdtempSync(join(tmpdir(), 'deepwick-trial-')), newSecret()];
  const args = folders.flatMap((folder) => ['--content', folder]);
  let server: OwnServer | undefined;
  try {
    const world = await storeTrialWorld(data, trial.world, key);
    server = await startOwnServer({ data, args });
    const port = Number(new URL(server.url).port);
    const link = makeLink(server.url, { world, pass: (await callApi(server, 'pass', { world, key })).pass });
    const hint = trial.scene.hint === undefined ? [] : [trial.scene.hint];
    const howToGoOn = 'Saving a file starts the world afresh with it. Ctrl-C stops, and throws the world away.';
    print(flags.json, { link }, ['Open this to play:', '', `  ${link}`, '', ...hint, howToGoOn]);

    let greetArrival = watchForArrivals(server, world, trial.scene);
    while (await pause(POLL_MS, stopping.signal)) {
      if (server !== undefined) await greetArrival();
      const edited = wasSaved() ? editedTrial(folders, flags, trial) : undefined;
      if (edited === undefined) continue;
      await server?.stop();
      await storeTrialWorld(data, edited.world, key, world);
      // The server reads the files itself, and a later save may have broken them. It prints the mistake, and the next
      // save tries again.
      server = await startOwnServer({ data, port, args }).catch(() => undefined);
      trial = { ...edited, fingerprint: server === undefined ? '' : edited.fingerprint };
      if (server === undefined) continue;
      greetArrival = watchForArrivals(server, world, trial.scene);
      console.error('Reloaded.');
    }
  } finally {
    stopping.abort();
    await server?.stop();
    rmSync(data, { recursive: true, force: true });
  }
}
