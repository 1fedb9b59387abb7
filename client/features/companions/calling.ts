import { peopleIn } from '../../../shared/features/companions/state.ts';
import { callApi } from '../../../shared/protocol/api-client.ts';
import { MAX_COMPANIONS } from '../../../shared/protocol/limits.ts';
import type { Context } from '../../engine/context.ts';
import { ownCredentials } from '../../engine/net/entry.ts';
import { server } from '../../engine/net/server.ts';

/** How many companions are called, and the most that this player may call now. A guest may have one while alone. */
export function companionCounts({ view, session }: Context): { called: number; most: number; canSendHome: boolean } {
  const { companions, maxPlayers } = view.status.options;
  const people = peopleIn(view.crew).length;
  const isGuest = session.admission.role === 'guest';
  const called = Math.max(companions, Number(people === 1 && view.me.wantsCompanion));
  const most = Math.min(maxPlayers - people, isGuest ? Number(people === 1) : MAX_COMPANIONS);
  return { called, most, canSendHome: called > (isGuest ? companions : 0) };
}

/** Rejects with `Refused`. */
export async function setCompanions(context: Context, companions: number): Promise<void> {
  const isGuest = context.session.admission.role === 'guest';
  if (isGuest || context.view.me.wantsCompanion) context.act({ type: 'wantCompanion', on: isGuest && companions > 0 });
  if (!isGuest) await callApi(server, 'owner/options', { ...ownCredentials(), options: { companions } });
}
