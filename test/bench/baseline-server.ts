// The two servers that Deepwick is measured against. Each runs worlds of 8 at 20 ticks a second.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { defineRoom, defineServer, Room } from '@colyseus/core';
import { Encoder, schema, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { WebSocketServer } from 'ws';

/** No game at all: it reads each player's inputs, and sends each 20 frames of 120 bytes a second. */
async function floor(server) {
  const frame = Buffer.alloc(120);
  let room = [];
  new WebSocketServer({ server }).on('connection', (socket) => {
    if (room.length === 0) {
      const members = room;
      setInterval(() => {
        for (const member of members) member.send(frame);
      }, 50);
    }
    socket.on('message', (input) => {
      frame[0] = input[0];
    });
    if (room.push(socket) === 8) room = [];
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
}

const Mover = schema({ x: t.number(), y: t.number(), hp: t.number() }, 'Mover');
const Tile = schema({ q: t.number(), r: t.number(), dug: t.boolean() }, 'Tile');
const State = schema({ players: t.map(Mover), enemies: t.map(Mover), tiles: t.map(Tile) }, 'State');

/** Colyseus as its tutorials use it: float positions, enemies that walk straight at the players, no views. */
class PlainRoom extends Room {
  maxClients = 8;
  state = new State();
  messages = {
    move: (client, { x, y }) => {
      const player = this.state.players.get(client.sessionId);
      player.x += x * 7.04;
      player.y += y * 7.04;
    },
  };

  onCreate() {
    for (let id = 0; id < 40; id++)
      this.state.enemies.set(String(id), new Mover({ x: Math.random() * 900, y: Math.random() * 900, hp: 16 }));
    for (let id = 0; id < 817; id++)
      this.state.tiles.set(
        `${id % 29},${Math.floor(id / 29)}`,
        new Tile({ q: id % 29, r: Math.floor(id / 29), dug: true }),
      );
    this.setTimestep(() => this.state.enemies.forEach((enemy) => void this.chase(enemy)), 50);
  }

  chase(enemy) {
    let [dx, dy, gap] = [0, 0, Infinity];
    this.state.players.forEach(({ x, y }) => {
      const distance = Math.hypot(x - enemy.x, y - enemy.y);
      if (distance < gap) [dx, dy, gap] = [x - enemy.x, y - enemy.y, distance];
    });
    enemy.x += (dx / (gap || 1)) * 4.64;
    enemy.y += (dy / (gap || 1)) * 4.64;
  }

  onJoin(client) {
    this.state.players.set(client.sessionId, new Mover({ x: Math.random() * 900, y: Math.random() * 900, hp: 100 }));
  }
}

function plain(server) {
  Encoder.BUFFER_SIZE = 128 * 1024;
  return defineServer({
    transport: new WebSocketTransport({ server }),
    rooms: { plain: defineRoom(PlainRoom) },
    greet: false,
  }).listen(0, '127.0.0.1');
}

const server = createServer();
await { floor, plain }[process.argv[2]](server);
process.on('message', () => process.send(process.cpuUsage())).on('disconnect', () => process.exit());
process.send(server.address().port);
