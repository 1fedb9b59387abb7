// How a command reaches the process that holds a data folder. Files work wherever the folder does, from another
// container too, and open no port. Only who can write to the folder can ask.
import { randomUUID } from 'node:crypto';
import { existsSync, type FSWatcher, mkdirSync, readdirSync, rmSync, statSync, watch } from 'node:fs';
import { chmod, readdir, readFile, rename, rm, rmdir, unlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import { PlainError } from '../plain-error.ts';
import { REQUESTS } from './sqlite/data-folder.ts';

const NO_FOLDER_PAUSE_MS = 200;
/** A watch wakes the holder. This is for shared folders that send no events, and is just under `TAKEN_WITHIN_MS`. */
const IDLE_POLL_MS = 900;
/** One request is usually followed by more. */
const BUSY_POLL_MS = 4;
const BUSY_FOR_MS = 1000;
const TAKEN_WITHIN_MS = 1000;
export const ANSWERED_WITHIN_MS = 30_000;
export const NEVER_ANSWERED = new PlainError(
  'the server took a request and never answered; look at whether it was carried out',
);

const succeeds = (attempt: Promise<unknown>): Promise<boolean> =>
  attempt.then(
    () => true,
    () => false,
  );

async function post(file: string, value: unknown): Promise<void> {
  const draft = `${file}.draft`;
  try {
    await writeFile(draft, serialize(value));
    // Root may be asking a server that is not root. The folder keeps everyone else out.
    await succeeds(chmod(draft, 0o644));
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

async function appears(file: string, withinMs: number): Promise<boolean> {
  const untilMs = performance.now() + withinMs;
  while (!existsSync(file) && performance.now() < untilMs) await sleep(BUSY_POLL_MS);
  return existsSync(file);
}

/** The reply, or undefined if nobody took the request, which then will never be carried out. */
export async function ask<Reply>(data: string, request: unknown): Promise<Reply | undefined> {
  const name = join(data, REQUESTS, randomUUID());
  try {
    await post(`${name}.request`, request);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    return sleep(NO_FOLDER_PAUSE_MS, undefined);
  }
  // Taking a request deletes it too, and only one of the two can succeed.
  if (!(await appears(`${name}.reply`, TAKEN_WITHIN_MS)) && (await succeeds(unlink(`${name}.request`))))
    return undefined;
  if (!(await appears(`${name}.reply`, ANSWERED_WITHIN_MS))) throw NEVER_ANSWERED;
  const reply = await readFile(`${name}.reply`);
  await rm(`${name}.reply`, { force: true });
  return deserialize(reply);
}

/** Undefined if the system has no watch to spare, which only makes the first answer slower. */
function watchFolder(folder: string, onChange: () => void): FSWatcher | undefined {
  try {
    return watch(folder, { persistent: false }, onChange).on('error', () => {});
  } catch {
    return undefined;
  }
}

/** Answers requests one at a time, until the function that it gives is called. */
export function answerRequests<Request>(
  data: string,
  answer: (request: Request) => Promise<unknown>,
): () => Promise<void> {
  const folder = join(data, REQUESTS);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    const writtenAtMs = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - writtenAtMs > ANSWERED_WITHIN_MS) rmSync(file, { force: true });
  }
  let isStopping = false;
  let wake = (): void => {};
  const watcher = watchFolder(folder, () => wake());

  async function take(file: string): Promise<void> {
    const request = await readFile(file);
    await unlink(file);
    await post(file.replace(/request$/, 'reply'), await answer(deserialize(request)));
  }

  async function poll(): Promise<void> {
    for (let busyUntilMs = 0; !isStopping; ) {
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
      });
      for (const name of await readdir(folder).catch(() => [])) {
        // What goes wrong with a request is for its asker to report, who gets no reply.
        if (name.endsWith('.request') && (await succeeds(take(join(folder, name)))))
          busyUntilMs = performance.now() + BUSY_FOR_MS;
      }
      const pauseMs = performance.now() < busyUntilMs ? BUSY_POLL_MS : IDLE_POLL_MS;
      const timer = setTimeout(wake, pauseMs).unref();
      await woken;
      clearTimeout(timer);
    }
  }

  const polling = poll();
  return async () => {
    isStopping = true;
    watcher?.close();
    wake();
    await polling;
    await succeeds(rmdir(folder));
  };
}
