import { createHmac } from 'node:crypto';

/** 32 bits that say nothing of the secret, however many of them a player sees the results of. */
export function secretHash(secret: string, message: string): number {
  return createHmac('sha256', secret).update(message).digest().readUInt32LE();
}
