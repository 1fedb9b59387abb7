export const MAX_NAME_LENGTH = 24;
export const MAX_CHAT_LENGTH = 240;
export const MAX_WORLD_NAME_LENGTH = 40;
export const MAX_STAGINGS = 100;
