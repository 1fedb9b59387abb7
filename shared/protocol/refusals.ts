/** Each refusal's HTTP status and usual message. A stranger gets the same one whether or not the world exists. */
export const REFUSALS = {
  'bad-request': [400, 'The server could not read the request.'],
  'too-large': [413, 'The request is too large.'],
  'not-found': [404, 'There is nothing at this address.'],
  'bad-token': [401, 'The admin token is wrong.'],
  'bad-operator-key': [403, 'This needs the newest operator link. Make one on the server: deepwick operator-link'],
  'host-link-needed': [403, 'To create a world here, open a host link. The host gets one with: deepwick host-link'],
  'host-link-full': [409, 'Your host link has made as many worlds as it may. Delete one, or ask the host for more.'],
  'bad-invite': [403, 'This invite does not work. It may have been renewed or cut short: ask the crew for a new link.'],
  'bad-pass': [403, 'This private link has expired or was already used. Ask for a new one.'],
  'bad-key': [
    403,
    'That world does not know this player. The world was deleted, the player removed, or their personal link replaced.',
  ],
  banned: [403, 'You are banned from this world.'],
  kicked: [403, 'You were kicked from this world. You may join again.'],
  'owner-only': [403, 'Only the owner of the world can do that.'],
  'name-needed': [400, 'Choose a name to join.'],
  replaced: [409, 'You joined this world from another tab or device.'],
  'no-websocket': [
    426,
    "The server answers, but the game's WebSocket does not get through. A proxy, tunnel or firewall on the way must let WebSockets pass: tell the host.",
  ],
  'world-full': [409, 'This world is full. Try again when someone leaves.'],
  'too-many-members': [409, 'This world has had as many players as it can remember.'],
  'too-many-requests': [409, 'Too many people are waiting to be let back in. Ask the owner to answer them.'],
  'too-many-keys': [409, 'This player has as many keys as they may. A private link from the owner starts them afresh.'],
  'too-many-worlds': [409, 'This server holds as many worlds as it may. Delete one first.'],
  outdated: [409, 'The game has been updated. Reload the page.'],
  'world-damaged': [500, 'This world cannot be loaded. Its owner can roll it back to a backup.'],
  'mod-missing': [409, 'This world needs a mod that the server does not have. It is kept safe until the host adds it.'],
  'too-fast': [429, 'Too many requests from your address. Wait a moment.'],
  'server-full': [503, 'The server is full. Try again in a while.'],
  unavailable: [503, 'The server cannot do that just now. Try again in a moment.'],
  unreachable: [502, 'The server cannot be reached.'],
} as const;

export type RefusalCode = keyof typeof REFUSALS;

/** A refused request. Its `code` and `message` are the body of every answer that is not a success. */
export class Refused extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string = REFUSALS[code][1],
  ) {
    super(message);
  }

  /** Whether the same request may succeed in a moment. */
  get isPassing(): boolean {
    return ['too-fast', 'server-full', 'unavailable', 'unreachable'].includes(this.code);
  }
}

/**
 * The server reserved a seat, but its socket did not open. If that happens every time, a proxy is blocking WebSockets.
 */
export class NoSocket extends Refused {
  constructor() {
    super('unreachable', "The game's connection did not open.");
  }
}
