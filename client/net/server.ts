import { signal } from '@preact/signals';
import type { ServerInfo } from '../../shared/protocol/api.ts';
import type { Endpoint } from '../../shared/protocol/api-client.ts';
import { type LinkFields, makeLink } from '../../shared/protocol/links.ts';

export const server: Endpoint = { url: new URL('.', location.href).href };
export const serverInfo = signal<ServerInfo | undefined>(undefined);

/** A link to give to someone else, or to open on another device. */
export function linkTo(fields: LinkFields): string {
  return makeLink(serverInfo.value?.publicUrl ?? server.url, fields);
}
