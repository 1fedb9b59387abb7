import type { Session } from '../../shared/replica/session.ts';

/** State that a feature keeps for as long as the player is in one world. Returns the function that reads it. */
export function sessionState<State extends object>(create: (session: Session) => State): (session: Session) => State {
  const states = new WeakMap<Session, State>();
  return (session) => {
    let state = states.get(session);
    if (state === undefined) {
      state = create(session);
      states.set(session, state);
    }
    return state;
  };
}
