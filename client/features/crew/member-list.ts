import { useEffect, useRef, useState } from 'preact/hooks';
import type { Member, OwnerRoute, Replies, RequestOf } from '../../../shared/protocol/api.ts';
import { callApi } from '../../../shared/protocol/api-client.ts';
import { Refused } from '../../../shared/protocol/refusals.ts';
import type { Session } from '../../../shared/replica/session.ts';
import type { Credentials } from '../../engine/net/keyring.ts';
import { server } from '../../engine/net/server.ts';

type Listing = Replies['members'];
type MemberRoute = OwnerRoute | 'pass';

/** A world's members, invite and waiting requests, as one of its members sees them. */
export interface MemberList {
  me: Credentials;
  /** Undefined until the first answer. */
  listing?: Listing;
  own?: Member;
  /** Why the listing may be out of date. */
  trouble?: string;
  /** Calls a route as this member, and resolves once the listing shows what it did. */
  call<R extends MemberRoute>(route: R, fields: Omit<RequestOf<R>, keyof Credentials>): Promise<Replies[R]>;
}

const RETRY_MS = 1500;

/** Fetches the listing again whenever the session hears of a change, and goes on trying while the server is away. */
export function useMemberList(me: Credentials, session?: Session): MemberList {
  const [state, setState] = useState<Pick<MemberList, 'listing' | 'trouble'>>({});
  const refresh = useRef(async (): Promise<void> => {});
  useEffect(() => {
    let asked = 0;
    let shown = 0;
    let timer: ReturnType<typeof setTimeout> | undefined;
    refresh.current = async () => {
      const mine = ++asked;
      const answer = await callApi(server, 'members', me).catch((error: Refused) => error);
      // Answers can overtake each other.
      if (mine < shown) return;
      shown = mine;
      clearTimeout(timer);
      if (!(answer instanceof Refused)) return setState({ listing: answer });
      setState(({ listing }) => ({ listing, trouble: `${answer.message}${answer.isPassing ? ' Trying again…' : ''}` }));
      if (answer.isPassing) timer = setTimeout(refresh.current, RETRY_MS);
    };
    void refresh.current();
    const stopListening = session?.onNotice(({ type }) => type === 'roster' && refresh.current());
    return () => {
      shown = Infinity;
      clearTimeout(timer);
      refresh.current = async () => {};
      stopListening?.();
    };
  }, [me.world, me.key, session]);

  return {
    ...state,
    me,
    own: state.listing?.members.find(({ player }) => player === state.listing?.you),
    call: (route, fields) => callApi(server, route, { ...me, ...fields } as never).finally(() => refresh.current()),
  };
}
