import { hash } from 'node:crypto';

/** 32 bits of a SHA-256, so that a player cannot work out the secret however many results they see. */
export function secretHash(secret: string, message: string): number {
  return Number.parseInt(hash('sha256', `${secret} ${message}`).slice(0, 8), 16);
}
