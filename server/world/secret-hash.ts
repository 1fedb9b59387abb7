import { hash } from 'node:crypto';

/** 32 bits of a SHA-256, which say nothing of the secret however many of them a player sees the results of. */
export function secretHash(secret: string, message: string): number {
  return Number.parseInt(hash('sha256', `${secret} ${message}`).slice(0, 8), 16);
}
