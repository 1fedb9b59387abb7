import { createServer } from 'node:http';
import { networkInterfaces } from 'node:os';
import express, { type ErrorRequestHandler, type Express } from 'express';
import { pino } from 'pino';
import { REAL_CLOCK } from '../../shared/clock.ts';
import { makeLink, newSecret } from '../../shared/protocol/links.ts';
import { REFUSALS, Refused } from '../../shared/protocol/refusals.ts';
import { playbackChangeSchema } from '../../shared/protocol/socket/replay.ts';
import { plausibleAddresses } from '../addresses.ts';
import { MAX_REQUEST_BYTES, type ServerConfig } from '../config.ts';
import { Metrics } from '../metrics.ts';
import type { Recording } from '../recording/file.ts';
import { startMatchmaker } from '../room/matchmaker.ts';
import { Showing } from '../room/replay/showing.ts';
import { defineRoom } from '../room/world-room.ts';
import { Ticker } from '../runner/ticker.ts';
import { isSameSecret } from '../store/members/keys.ts';
import { pageFiles, refusalFor, securityHeaders } from './app.ts';
import { parseRequest } from './context.ts';
import { openGate } from './gate.ts';
import { listen, portOf } from './listen.ts';

const OLD_LINK = 'This link is wrong, or from an earlier "deepwick replay --watch". Open the one that it printed last.';

function watchApp(showing: Showing, key: string): Express {
  const refuse: ErrorRequestHandler = (error, _request, response, _next) => {
    const { code, message } = refusalFor(error) ?? new Refused('unavailable');
    response.status(REFUSALS[code][0]).json({ code, message });
  };
  return express()
    .use(securityHeaders({}))
    .get('/api/content/:hash', ({ params }, response) => {
      if (params.hash !== showing.contentHash) throw new Refused('not-found');
      response.json(showing.content);
    })
    .use('/api', express.json({ limit: MAX_REQUEST_BYTES, inflate: false }), ({ body }, _, next) =>
      next(isSameSecret(body?.key, key) ? undefined : new Refused('not-found', OLD_LINK)),
    )
    .post('/api/join', async (_, response) => response.json(await showing.admit()))
    .post('/api/timeline', (_, response) => response.json(showing.timeline))
    .post('/api/replay', ({ body }, response) =>
      response.json(showing.change(parseRequest(playbackChangeSchema, body))),
    )
    .use(pageFiles(), (_request, _response, next) => next(new Refused('not-found')))
    .use(refuse);
}

/** Serves the game's page, with a recording in place of a world. Returns the links to it. */
export async function serveRecording(recording: Recording, at: Pick<ServerConfig, 'host' | 'port'>): Promise<string[]> {
  const [log, metrics, key] = [pino({ level: 'error' }, process.stderr), new Metrics(), newSecret()];
  const showing = new Showing({ ticker: new Ticker(REAL_CLOCK), metrics, log, hasFreeSeat: () => true }, recording);
  await startMatchmaker(undefined, log);
  defineRoom();
  const server = createServer(watchApp(showing, key));
  openGate(server, { config: { basePath: '/' }, metrics }, () => false);
  const port = portOf(await listen(server, at));
  const isEverywhere = at.host === '0.0.0.0' || at.host === '::';
  const hosts = isEverywhere ? ['127.0.0.1', ...plausibleAddresses(at.host, networkInterfaces())] : [at.host];
  return hosts.map((host) => makeLink(`http://${host.includes(':') ? `[${host}]` : host}:${port}/`, { replay: key }));
}
