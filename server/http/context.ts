import type { z } from 'zod';
import type { REQUESTS, Replies, Route } from '../../shared/protocol/api.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import type { ReadProcesses } from '../admin/server/processes.ts';
import type { ServerContext } from '../admin/server/status.ts';
import type { Metrics } from '../metrics.ts';
import type { KeyCookies } from './key-cookies.ts';

/** What the API works with. */
export interface ApiContext extends ServerContext {
  contentHash: string;
  metrics: Metrics;
  readProcesses: ReadProcesses;
  pageBuild: string;
  /** The second port of `local-creation.ts`, if this server has one. */
  localPort?: number;
}

export interface Caller {
  isAdmin: boolean;
  address?: string;
  /**
   * Whether the caller is on the server's own machine, going by its headers. For `create` it is proven: see
   * `local-creation.ts`.
   */
  isLocal: boolean;
  cookies: KeyCookies;
}

export type Handlers<R extends Route, Who = Caller> = {
  [Name in R]: (context: ApiContext, request: z.output<(typeof REQUESTS)[Name]>, caller: Who) => Promise<Replies[Name]>;
};

export function parseRequest<Schema extends z.ZodType>(schema: Schema, body: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(body);
  if (error === undefined) return data;
  const [{ path, message }] = error.issues;
  // A message of our own is a sentence, which a page shows as it is. Zod's are for a programmer, who needs the field.
  const text = message.endsWith('.') ? message : `${path.join('.') || 'request'}: ${message}`;
  throw new Refused('bad-request', text.slice(0, 200));
}
