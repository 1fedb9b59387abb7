const FIELDS = ['host', 'world', 'invite', 'pass'] as const;

/** What a link carries in its fragment, which a browser sends to no server: a host key, or a world and a way into it. */
export type LinkFields = Partial<Record<(typeof FIELDS)[number], string>>;

export function makeLink(pageUrl: string, fields: LinkFields): string {
  return `${pageUrl}#${new URLSearchParams(fields)}`;
}

export function readLink(link: string): LinkFields {
  const found = new URLSearchParams(new URL(link).hash.slice(1));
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
