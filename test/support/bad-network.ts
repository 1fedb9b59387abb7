import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { Random } from '../../shared/worldgen/random.ts';
import { onCleanup } from './server.ts';

/** A proxy in front of a server on loopback. `delayMs` and `jitterMs` are for each way, and order is kept, as TCP would. */
export async function badNetwork(server, { delayMs = 0, jitterMs = 0 } = {}) {
  const random = new Random(1);
  const sockets = new Set();
  let stalledUntilMs = 0;
  let isRefusingNew = false;

  function relay(from, to) {
    let queue = Promise.resolve();
    const later = (job) => {
      const dueMs = performance.now() + delayMs + random.next() * jitterMs;
      queue = queue.then(async () => {
        while (performance.now() < Math.max(dueMs, stalledUntilMs))
          await new Promise((resolve) =>
            setTimeout(resolve, Math.min(100, Math.max(dueMs, stalledUntilMs) - performance.now())),
          );
        if (!from.isMuted) job();
      });
    };
    sockets.add(from.setNoDelay());
    from.on('data', (bytes) => later(() => to.write(bytes))).on('error', () => {});
    from.on('close', () => later(() => to.end()));
  }

  const proxy = createServer((client) => {
    if (isRefusingNew) return void client.destroy();
    const upstream = Object.assign(connect(server.port, '127.0.0.1'), { isUpstream: true });
    relay(client, upstream);
    relay(upstream, client);
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  const cut = () => {
    for (const socket of sockets) socket.destroy();
    sockets.clear();
  };
  onCleanup(() => {
    cut();
    proxy.close();
  });
  return {
    url: `http://127.0.0.1:${proxy.address().port}/`,
    cut,
    /** As when every packet is dropped: nothing closes, and TCP delivers it all afterwards. Zero ends it. */
    stall(milliseconds) {
      stalledUntilMs = performance.now() + milliseconds;
    },
    /** The open connections carry nothing any more, and neither end is told. */
    halfKill() {
      for (const socket of sockets) socket.isMuted = true;
    },
    /** As `halfKill`, but what the clients send still arrives. */
    loseAnswers() {
      for (const socket of sockets) socket.isMuted ||= socket.isUpstream;
    },
    refuseNew(isRefusing) {
      isRefusingNew = isRefusing;
    },
  };
}
