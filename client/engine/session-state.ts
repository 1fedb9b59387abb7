import type { Session } from '../../shared/replica/session.ts';

/** What a feature remembers for as long as the player is in one world. Gives the function that reads it. */
export function sessionState<State extends object>(create: (session: Session) => State): (session: Session) => State {
  const states = new WeakMap<Session, State>();
  return (session) => {
    const state = states.get(session) ?? create(session);
    states.set(session, state);
    return state;
  };
}
