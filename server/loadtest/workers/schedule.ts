import type { Plan } from '../plan.ts';

/** A time for which a bot is in its world, counted from the start of the run. */
export interface Visit {
  fromMs: number;
  untilMs: number;
}

/** When the bot with this number, from 0, joins and leaves. The last to join is the first to leave. */
export function visitsOf(
  { stages, arrivalRate = Infinity }: Pick<Plan, 'stages' | 'arrivalRate'>,
  bot: number,
): Visit[] {
  if (stages === undefined) return [{ fromMs: (1000 * bot) / arrivalRate, untilMs: Infinity }];
  const visits: Visit[] = [];
  let [startMs, before] = [0, 0];
  for (const { seconds, players } of stages) {
    const atMs = startMs + (1000 * seconds * (bot - before)) / (players - before);
    if (before <= bot && bot < players) visits.push({ fromMs: atMs, untilMs: Infinity });
    if (players <= bot && bot < before) visits[visits.length - 1].untilMs = atMs;
    [startMs, before] = [startMs + 1000 * seconds, players];
  }
  return visits;
}
