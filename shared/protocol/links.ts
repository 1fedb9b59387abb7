const FIELDS = [
  'host',
  'operator',
  'world',
  'invite',
  'key',
  'pass',
  'player',
  'cookie',
  'seed',
  'curse',
  'replay',
] as const;

export const WORLD_ID = /^[a-z0-9]{12}$/;
export const SECRET = /^[\w-]{22,64}$/;

/**
 * What a link carries in its fragment, which a browser sends to no server: a host's or an operator's key, or a world
 * and a way into it. `player` is no secret: it chooses among the players that one browser has in that world.
 * `cookie` decrypts that player's cookie, and is of no use in another browser. `seed` and `curse` share a run.
 * `replay` opens a recording that `deepwick replay --watch` is serving.
 */
export type LinkFields = Partial<Record<(typeof FIELDS)[number], string>>;

export function makeLink(pageUrl: string, fields: LinkFields): string {
  return `${pageUrl}#${new URLSearchParams(fields)}`;
}

/** The address before the fragment does not matter, so a link outlives a move of the server. */
export function readLink(link: string): LinkFields {
  const found = new URLSearchParams(link.slice(link.indexOf('#') + 1));
  return Object.fromEntries(FIELDS.filter((field) => found.has(field)).map((field) => [field, found.get(field)]));
}

/** 128 random bits: a player's key, an invite or a pass. Browsers give `getRandomValues` to plain http pages too. */
export function newSecret(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
}
