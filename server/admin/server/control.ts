// The command line's end of the control channel, which reaches a running server through its store.
import { setTimeout as sleep } from 'node:timers/promises';
import { PlainError } from '../../plain-error.ts';
import { readStopVerdicts, type StopVerdict } from '../../store/stop-verdicts.ts';
import { askServer, openStore, type StoreOptions } from '../../store/store.ts';
import type { ControlReplies, ControlRequest, ControlResult } from './control-answers.ts';
import type { PlannedStop } from './countdown.ts';

export type StoreLocation = Pick<StoreOptions, 'data' | 'databaseUrl'>;

const POLL_MS = 200;
const STOPS_WITHIN_MS = 20_000;

export async function askRunningServer<Request extends ControlRequest>(
  location: StoreLocation,
  request: Request,
): Promise<ControlReplies[Request['type']]> {
  const result = await askServer<ControlResult<ControlReplies[Request['type']]>>(location, request);
  if (result === undefined)
    throw new PlainError(
      `no server is running on ${location.databaseUrl === undefined ? location.data : 'that database'}`,
    );
  if ('error' in result) throw new PlainError(`the server could not do it: ${result.error}`);
  return result.reply;
}

async function isStopping(location: StoreLocation): Promise<boolean> {
  const request: ControlRequest = { type: 'is-stopping' };
  return (await askServer<{ reply?: boolean }>(location, request))?.reply === true;
}

async function collectVerdicts(location: StoreLocation, stop: PlannedStop, untilMs: number): Promise<StopVerdict[]> {
  const store = await openStore({ ...location, role: 'reader', needs: 'worlds' });
  try {
    for (; ; await sleep(POLL_MS)) {
      const verdicts = await readStopVerdicts(store, stop.id);
      if (verdicts.length >= stop.processes || performance.now() > untilMs) return verdicts;
    }
  } finally {
    await store.close();
  }
}

/** Call it when the countdown ends. It throws unless every process has itself recorded that it saved every world. */
export async function awaitCleanStop(location: StoreLocation, stop: PlannedStop): Promise<void> {
  const startMs = performance.now();
  for (; await isStopping(location); await sleep(POLL_MS)) {
    if (performance.now() > startMs + STOPS_WITHIN_MS)
      throw new PlainError('the server has not stopped yet; a later "stop" may have put it off');
  }
  const verdicts = await collectVerdicts(location, stop, startMs + stop.deadlineMs);
  const unsaved = verdicts.flatMap((verdict) => verdict.unsaved);
  if (unsaved.length > 0)
    throw new PlainError(
      `it has stopped, but could not save the latest play of ${unsaved.join(', ')}; its log says why`,
    );
  if (verdicts.length < stop.processes)
    throw new PlainError('a server process did not record that it saved its worlds, so play may be lost; see its log');
}
