import { setTimeout as sleep } from 'node:timers/promises';

/** Waits. False if the signal ended the wait early. */
export function pause(milliseconds: number, signal?: AbortSignal): Promise<boolean> {
  return sleep(Math.max(0, milliseconds), true, { signal }).catch(() => false);
}
