import type { VNode } from 'preact';
import { peopleIn } from '../../../shared/features/companions/state.ts';
import { ritualTerms } from '../../../shared/features/ritual/terms.ts';
import { shortfall } from '../../../shared/game/costs.ts';
import type { Context } from '../../engine/context.ts';
import { CostList } from '../../engine/hud/items.tsx';
import { Confirm } from '../../engine/ui/widgets.tsx';
import { RitualPreview } from '../map/ritual-preview.tsx';
import { type FetchedMap, useWorldMap } from '../map/world-map.ts';
import { describeGain, describeRows } from './words.ts';

function RitualChoice({ context, bias, map }: { context: Context; bias: number; map: FetchedMap | undefined }): VNode {
  const { view } = context;
  const { me, stash } = view;
  const terms = ritualTerms(view, bias);
  const purses = [me.bag, stash];
  const name = bias > 0 ? 'deep' : 'shallow';
  const propose = (): void => {
    context.act({ type: 'proposeRitual', bias });
    context.open(undefined);
  };
  return (
    <section class="ritual-choice">
      <h3>The {name} ritual</h3>
      <RitualPreview context={context} map={map} fromRow={terms.fromRow} toRow={terms.toRow} />
      <p>
        <b>Fills</b> the tunnels {describeRows(terms)}.
      </p>
      <p>
        <b>Gives</b> {describeGain(view, terms)}.
      </p>
      <CostList context={context} cost={terms.cost} purses={purses} />
      <Confirm
        label={`Propose the ${name} ritual`}
        question={
          peopleIn(view.crew).length > 1
            ? 'If the crew agrees, these tunnels are gone for good.'
            : 'These tunnels are gone for good.'
        }
        yes="propose it"
        disabled={shortfall(terms.cost, purses) !== undefined}
        onYes={propose}
      />
    </section>
  );
}

export function RitualPanel({ context }: { context: Context }): VNode {
  const map = useWorldMap(context);
  return (
    <>
      <p>A ritual turns tunnels back into rock, and wakes exotic ore, which strengthens a charm.</p>
      <div class="ritual-choices">
        <RitualChoice context={context} bias={-1} map={map} />
        <RitualChoice context={context} bias={1} map={map} />
      </div>
      <small>
        Lit caverns, walls, machines, gravestones and the ways to them are spared. Buried torches go to the stash. Most
        of those who are playing must agree.
      </small>
    </>
  );
}
