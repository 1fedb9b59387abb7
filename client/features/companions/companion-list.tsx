import type { VNode } from 'preact';
import { COMPANIONS } from '../../../shared/features/companions/state.ts';
import { crewColour } from '../../engine/art/colour.ts';
import type { Context } from '../../engine/context.ts';
import { useCalls } from '../../engine/ui/widgets.tsx';
import { companionCounts, setCompanions } from './calling.ts';

/** The Crew screen's section, where companions are called and sent home. */
export function CompanionList({ context }: { context: Context }): VNode | null {
  const [run, status] = useCalls();
  const { called, most, canSendHome } = companionCounts(context);
  if (called === 0 && most <= 0) return null;
  const [next, last] = [COMPANIONS[called], COMPANIONS[called - 1]];
  const sendHome = (): unknown =>
    run(() => setCompanions(context, called - 1), `${last.name} has gone home, and left its things in the stash.`);
  return (
    <>
      <h3>Companions</h3>
      <small>
        Clockwork diggers that follow you. With a ping or a press on the map, send one to dig rock or to guard open
        ground. Ping yourself to call it back.
      </small>
      <ul class="stack">
        {COMPANIONS.slice(0, called).map(({ id, name }) => (
          <li class="row member" key={id}>
            <div>
              <b style={{ color: crewColour(id) }}>{name}</b>{' '}
              <small>{context.view.crew.has(id) ? 'companion' : 'waits for a free place'}</small>
            </div>
          </li>
        ))}
      </ul>
      <div class="row">
        {called < most && (
          <button type="button" onClick={() => run(() => setCompanions(context, called + 1))}>
            Call {next.name}
          </button>
        )}
        {canSendHome && (
          <button type="button" onClick={sendHome}>
            Send {last.name} home
          </button>
        )}
      </div>
      {status}
    </>
  );
}
