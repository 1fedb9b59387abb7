import { afterAll, expect, test } from 'vitest';
import { startCluster } from '../../support/cluster.ts';
import { cleanUp } from '../../support/server.ts';
import { against, filesWith, load } from './support.ts';

afterAll(cleanUp);

test("two generators behind a proxy each read both processes and all the server's players, and merge into one report", async () => {
  const { proxy, nodes } = await startCluster();
  const cpuSeconds = async () =>
    (await Promise.all(Object.values(nodes).map((node) => node.metric('process_cpu_seconds_total')))).reduce(
      (a, b) => a + b,
    );
  const before = await cpuSeconds();
  const runs = await Promise.all(
    [1, 3].map((players) =>
      load(`--scenario dig --players ${players} --per-world 1 --seconds 6 --warm-up 1`, ...against(proxy)),
    ),
  );
  const used = (await cpuSeconds()) - before;
  for (const { code, result } of runs) {
    const { serverProcesses, timeline, serverCpuPercent, seconds } = result;
    expect({ code, processes: serverProcesses.length }).toEqual({ code: 0, processes: 2 });
    expect(Math.min(...timeline.map((point) => point.serverCpuPercent))).toBeGreaterThanOrEqual(0);
    expect((serverCpuPercent / 100) * seconds).toBeLessThan(used);
    expect(Math.max(...timeline.map(({ serverPlayers }) => serverPlayers))).toBe(4);
  }
  const { code, result } = await load('--merge', ...runs.map(({ stdout }) => filesWith({ 'part.json': stdout })));
  expect({ code, ...result }).toMatchObject({
    code: 0,
    joined: 4,
    tilesDug: runs[0].result.tilesDug + runs[1].result.tilesDug,
  });
});
