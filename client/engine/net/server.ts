import { signal } from '@preact/signals';
import type { ServerInfo } from '../../../shared/protocol/api.ts';
import { callApi, type Endpoint } from '../../../shared/protocol/api-client.ts';
import { type LinkFields, makeLink } from '../../../shared/protocol/links.ts';

export const server: Endpoint = { url: new URL('.', location.href).href };
export const serverInfo = signal<ServerInfo | undefined>(undefined);

/** The operator may have set another public address since the page was loaded. If the server is away, the last stays. */
export async function refreshPublicUrl(): Promise<void> {
  const fresh = await callApi(server, 'info', {}).catch(() => undefined);
  if (fresh === undefined || serverInfo.value === undefined) return;
  serverInfo.value = { ...serverInfo.value, publicUrl: fresh.publicUrl, localOnly: fresh.localOnly };
}

/** A link to give to someone else, or to open on another device. */
export function linkTo(fields: LinkFields): string {
  return makeLink(serverInfo.value?.publicUrl ?? server.url, fields);
}
