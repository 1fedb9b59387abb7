export const missed = [];

const rounded = (value) => String(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));

export function show(what, value, unit = '', { atMost, atLeast } = {}) {
  const isMet = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  const target =
    atMost !== undefined ? `at most ${rounded(atMost)}` : atLeast !== undefined ? `at least ${rounded(atLeast)}` : '';
  console.log(
    `  ${what.padEnd(66)} ${`${rounded(value)} ${unit}`.padEnd(18)} ${target && `${isMet ? 'met   ' : 'MISSED'} ${target}`}`,
  );
  if (!isMet) missed.push(what);
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Runs the jobs in turn, round after round, so that a noisy machine wrongs all alike. Gives each one's results. */
export async function sideBySide(rounds, jobs) {
  const results = jobs.map(() => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, job] of jobs.entries()) results[index].push(await job(round));
  return results;
}

export async function millisecondsOf(job) {
  const startMs = performance.now();
  await job();
  return performance.now() - startMs;
}
