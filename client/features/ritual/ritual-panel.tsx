import type { VNode } from 'preact';
import { ritualTerms } from '../../../shared/features/ritual/terms.ts';
import { shortfall } from '../../../shared/game/costs.ts';
import type { Shell } from '../../app/shell.ts';
import { CostList } from '../../engine/ui/widgets.tsx';
import { RitualPreview } from '../map/ritual-preview.tsx';
import { type FetchedMap, useWorldMap } from '../map/world-map.ts';
import { describeGain, describeRows } from './words.ts';

function RitualChoice({ shell, bias, map }: { shell: Shell; bias: number; map: FetchedMap | undefined }): VNode {
  const { view } = shell;
  const { catalog, me, stash } = view;
  const terms = ritualTerms(view, bias);
  const purses = [me.bag, stash];
  const name = bias > 0 ? 'deep' : 'shallow';
  const propose = (): void => {
    shell.act({ type: 'proposeRitual', bias });
    shell.open(undefined);
  };
  return (
    <section class="ritual-choice">
      <h3>The {name} ritual</h3>
      <RitualPreview shell={shell} map={map} fromRow={terms.fromRow} toRow={terms.toRow} />
      <p>
        <b>Fills</b> the tunnels {describeRows(terms)}.
      </p>
      <p>
        <b>Gives</b> fresh lodes there, and {describeGain(terms.potency)}.
      </p>
      <CostList catalog={catalog} cost={terms.cost} purses={purses} />
      <button type="button" class="primary" disabled={shortfall(terms.cost, purses) !== undefined} onClick={propose}>
        Propose the {name} ritual
      </button>
    </section>
  );
}

export function RitualPanel({ shell }: { shell: Shell }): VNode {
  const map = useWorldMap(shell);
  return (
    <>
      <p>A ritual turns tunnels back into rock, and wakes exotic lodes, whose ore strengthens a charm.</p>
      <div class="ritual-choices">
        <RitualChoice shell={shell} bias={-1} map={map} />
        <RitualChoice shell={shell} bias={1} map={map} />
      </div>
      <small>
        Lit caverns, walls, machines, gravestones and the ways to them are spared. Buried torches go to the stash. Most
        of those online must agree.
      </small>
    </>
  );
}
