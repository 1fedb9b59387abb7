import { afterEach, expect, test, vi } from 'vitest';
import { plausibleAddresses } from '../../../server/addresses.ts';
import { Metrics } from '../../../server/metrics.ts';
import { TickTimes } from '../../../server/room/tick-times.ts';
import { isOnVolume } from '../../../server/volume.ts';

afterEach(() => vi.useRealTimers());

test('slow ticks are logged at once, and then summed each minute; the mean is of the last hundred', () => {
  vi.useFakeTimers();
  const lines = [];
  const times = new TickTimes(new Metrics(), { info: (fields) => lines.push(fields) });
  for (const ms of [1, 500, 2, 150, 300, 120]) times.add(ms);
  vi.advanceTimersByTime(180_000);
  expect(lines).toEqual([
    { count: 1, slowestMs: 500 },
    { count: 3, slowestMs: 300 },
  ]);
  for (let tick = 0; tick < 100; tick++) times.add(1 + (tick % 2));
  expect(times.summary()).toEqual({ tickMs: 1.5, slowestTickMs: 2 });
});

test('each tick is counted under the least bound that holds it', () => {
  const times = new TickTimes(new Metrics(), { info() {} });
  for (const ms of [0, 0.1, 0.11, 99_000]) times.add(ms);
  expect(times.counts()).toEqual({ 0.1: 2, 0.12: 1, 10000: 1 });
});

test('every address that a friend might reach is offered, and none that only this machine can', () => {
  const at = (address, internal = false) => ({ address, internal, family: address.includes(':') ? 'IPv6' : 'IPv4' });
  const interfaces = {
    lo: [at('127.0.0.1', true)],
    docker0: [at('172.17.0.1')],
    tailscale0: [at('100.101.102.103')],
    eth0: [at('169.254.3.4'), at('fe80::1')],
    wlan0: [at('2001:db8::5'), at('192.168.1.20')],
  };
  expect(plausibleAddresses('0.0.0.0', interfaces)).toEqual(['192.168.1.20', '100.101.102.103']);
  expect(plausibleAddresses('::', interfaces)).toEqual(['192.168.1.20', '100.101.102.103', '2001:db8::5']);
});

test("a container's folder is on a volume only if a disk is mounted at it or above it", () => {
  const withMounts = (...lines) => isOnVolume('/data/worlds', ['overlay / overlay rw 0 0', ...lines, ''].join('\n'));
  expect({
    none: withMounts(),
    above: withMounts('/dev/sda1 /data ext4 rw 0 0'),
    namesake: withMounts('/dev/sda1 /data/world ext4 rw 0 0'),
    memory: withMounts('/dev/sda1 /data ext4 rw 0 0', 'tmpfs /data/worlds tmpfs rw 0 0'),
  }).toEqual({ none: false, above: true, namesake: false, memory: false });
});
