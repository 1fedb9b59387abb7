import { createCipheriv, createDecipheriv, createHash, createHmac, randomBytes } from 'node:crypto';
import type { Request, Response } from 'express';

/** Browsers cap a cookie's life at this. Each join renews it. */
const LIFE_SECONDS = 400 * 24 * 3600;
/** This many cookies total under 4 KB in each request, which every common proxy lets through. */
const MAX_COOKIES = 32;
const COOKIE = /(?:^|; *)deepwick-([a-z0-9]{12})-(\d{1,5})=([\w.-]{22,160})(?=;|$)/g;
const CIPHER = 'aes-256-gcm';

interface KeyCookie {
  world: string;
  player: number;
  value: string;
}

/** What decrypts a key's cookie. The key cannot be worked out from it. */
export function cookieKeyOf(key: string): string {
  return createHmac('sha256', key).update('cookie').digest('base64url').slice(0, 22);
}

const cipherKey = (cookieKey: string): Buffer => createHash('sha256').update(cookieKey).digest();

function encrypt(key: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, cipherKey(cookieKeyOf(key)), nonce);
  const text = Buffer.concat([cipher.update(key), cipher.final()]);
  return [nonce, text, cipher.getAuthTag()].map((part) => part.toString('base64url')).join('.');
}

function decrypt(value: string, cookieKey: string): string | undefined {
  const [nonce, text, tag] = value.split('.').map((part) => Buffer.from(part, 'base64url'));
  try {
    const decipher = createDecipheriv(CIPHER, cipherKey(cookieKey), nonce, { authTagLength: 16 }).setAuthTag(tag);
    return Buffer.concat([decipher.update(text), decipher.final()]).toString();
  } catch {
    return undefined;
  }
}

/**
 * A second copy of a browser's keys, one cookie for each player: Safari deletes what a script stored after seven days
 * away, and spares what a server set. A browser sends its cookies to every port of a host, so each is encrypted, and
 * what decrypts it is kept in the page's address, where tabs, bookmarks and the history preserve it.
 */
export class KeyCookies {
  /** The oldest first, as browsers send them. */
  private readonly held: KeyCookie[];

  constructor(
    private readonly request: Request,
    private readonly response: Response,
  ) {
    const found = [...(request.headers.cookie ?? '').matchAll(COOKIE)];
    this.held = found
      .slice(-2 * MAX_COOKIES)
      .map(([, world, player, value]) => ({ world, player: Number(player), value }));
  }

  /** The keys that `cookieKey` decrypts. A cookie of version 0.1.0 holds its key in the clear, and is encrypted now. */
  open(cookieKey = ''): { world: string; key: string }[] {
    return this.held.flatMap(({ world, player, value }) => {
      const isClear = !value.includes('.');
      if (isClear) this.set({ world, player, value: encrypt(value) }, LIFE_SECONDS);
      const key = isClear ? value : decrypt(value, cookieKey);
      return key === undefined ? [] : [{ world, key }];
    });
  }

  keep(world: string, player: number, key: string): void {
    const others = this.held.filter((cookie) => cookie.world !== world || cookie.player !== player);
    for (const oldest of others.slice(0, 1 - MAX_COOKIES)) this.clear(oldest);
    this.set({ world, player, value: encrypt(key) }, LIFE_SECONDS);
  }

  drop(key: string): void {
    for (const cookie of this.held) if (decrypt(cookie.value, cookieKeyOf(key)) === key) this.clear(cookie);
  }

  private clear(cookie: KeyCookie): void {
    this.set({ ...cookie, value: '' }, 0);
  }

  /** With no `Path`, a browser scopes it to the API's folder as the browser sees it, whatever a proxy has rewritten. */
  private set({ world, player, value }: KeyCookie, seconds: number): void {
    const secure = this.request.headers.origin?.startsWith('https:') ? '; Secure' : '';
    const cookie = `deepwick-${world}-${player}=${value}`;
    this.response.append('set-cookie', `${cookie}; Max-Age=${seconds}; HttpOnly; SameSite=Strict${secure}`);
  }
}
