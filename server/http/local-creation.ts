// A server that listens on loopback lets its own machine create worlds without a host link. A stranger who comes through
// a raw tunnel has a loopback address too, and can send any header. So such a request is redirected to a second, random
// loopback port, which the tunnel does not forward.
import type { Request, RequestHandler } from 'express';
import { isLoopback, type ServerConfig } from '../config.ts';
import type { ApiContext } from './context.ts';

const FORWARDING_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-real-ip'];

export function allowsLocalCreation({ host, publicUrl, openCreation }: ServerConfig): boolean {
  return isLoopback(host) && publicUrl === undefined && !openCreation;
}

export const localOrigin = (port: number): string => `http://127.0.0.1:${port}`;

export function isOnLocalPort({ localPort }: ApiContext, { socket }: Request): boolean {
  return localPort !== undefined && socket.localPort === localPort;
}

/**
 * Whether a request seems to come from this machine. Its host names count too: a proxy here, or a site that points its
 * name here, is not local.
 */
export function looksLocal({ localPort }: ApiContext, { headers, socket }: Request): boolean {
  const host = URL.parse(`http://${headers.host}`);
  return (
    localPort !== undefined &&
    host !== null &&
    isLoopback(host.hostname) &&
    Number(host.port || 80) === socket.localPort &&
    isLoopback(URL.parse(headers.origin ?? host.href)?.hostname ?? '') &&
    !FORWARDING_HEADERS.some((name) => name in headers)
  );
}

/**
 * Guards the second port, which the page sees as another origin. It serves only the `create` route, and only to that
 * page.
 */
export function guardLocalPort(context: ApiContext, mainPort: () => number): RequestHandler {
  return (request, response, next) => {
    if (!isOnLocalPort(context, request)) return next();
    const { origin } = request.headers;
    const isOwnPage = origin === undefined || Number(URL.parse(origin)?.port || 80) === mainPort();
    if (request.path !== `${context.config.basePath}api/create` || !isOwnPage || !looksLocal(context, request))
      return void response.sendStatus(404);
    if (origin !== undefined)
      response.set({ 'access-control-allow-origin': origin, 'access-control-allow-headers': 'content-type' });
    if (request.method === 'OPTIONS') response.sendStatus(204);
    else next();
  };
}
