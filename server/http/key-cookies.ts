import type { Request, Response } from 'express';

/** Browsers cut a longer life down to this. Each join renews it. */
const LIFE_SECONDS = 400 * 24 * 3600;
/** Together about 3 KB in each request, which every common proxy lets through. */
const MAX_COOKIES = 64;
const COOKIE = /(?:^|; *)(deepwick-([a-z0-9]{12})-\d{1,5})=([\w-]{22,64})(?=;|$)/g;

/**
 * A second copy of a browser's keys, one cookie for each player: Safari deletes what a script stored after seven days
 * away, and spares what a server set. A cookie alone allows nothing but to get its key back from `standings`. Another
 * site cannot make that call, which takes JSON and so needs a CORS preflight, nor read its answer.
 */
export class KeyCookies {
  /** The oldest first, as browsers send them. */
  readonly held: { name: string; world: string; key: string }[];

  constructor(
    private readonly request: Request,
    private readonly response: Response,
  ) {
    const found = [...(request.headers.cookie ?? '').matchAll(COOKIE)];
    this.held = found.slice(-MAX_COOKIES).map(([, name, world, key]) => ({ name, world, key }));
  }

  keep(world: string, player: number, key: string): void {
    const name = `deepwick-${world}-${player}`;
    const others = this.held.filter((cookie) => cookie.name !== name);
    if (others.length >= MAX_COOKIES) this.set(others[0].name, '', 0);
    this.set(name, key, LIFE_SECONDS);
  }

  drop(key: string): void {
    for (const cookie of this.held) if (cookie.key === key) this.set(cookie.name, '', 0);
  }

  /** With no `Path`, a browser scopes it to the API's folder as the browser sees it, whatever a proxy has rewritten. */
  private set(name: string, value: string, seconds: number): void {
    const secure = this.request.headers.origin?.startsWith('https:') ? '; Secure' : '';
    this.response.append('set-cookie', `${name}=${value}; Max-Age=${seconds}; HttpOnly; SameSite=Strict${secure}`);
  }
}
