export const MAX_NAME_LENGTH = 24;
export const MAX_CHAT_LENGTH = 240;
export const MAX_WORLD_NAME_LENGTH = 40;
export const MAX_HOST_LINKS = 200;
export const DEFAULT_WORLDS_PER_HOST_LINK = 3;
export const MAX_WORLDS_PER_HOST_LINK = 10_000;
export const MAX_STAGINGS = 100;
export const MAX_FIXTURES = 50_000;
export const MAX_FIXTURES_PER_CHUNK = 400;
export const MAX_MEMBERS = 1000;
/** A number is never given twice, so this counts removed members too. */
export const MAX_PLAYER_NUMBER = 0xffff;
/** They have the highest player numbers. */
export const MAX_COMPANIONS = 3;
/** Devices that opened one personal link share a key. A member gets another each time they are let back in. */
export const MAX_KEYS_PER_MEMBER = 32;
export const MAX_RETURN_REQUESTS = 20;
export const MAX_KEYS_CHECKED = 100;
export const MAX_INPUTS_PER_FRAME = 5;
/** The server drops any input beyond this many that wait. */
export const MAX_QUEUED_INPUTS = 60;
