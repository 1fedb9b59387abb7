import type { Logger } from 'pino';
import type { Content } from '../../shared/content/schema.ts';
import type { ModIdentity } from '../content/load-content.ts';
import type { Directory } from '../room/directory.ts';
import type { Store } from '../store/database.ts';

/** What an act on a running server works with. */
export interface AdminContext {
  store: Store;
  content: Content;
  /** The mods that `content` was made from. */
  mods: readonly ModIdentity[];
  directory: Directory;
  log: Logger;
}
