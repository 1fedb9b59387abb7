import type { VNode } from 'preact';
import { shortfall } from '../../../shared/game/costs.ts';
import type { Shell } from '../../ui/shell.ts';
import { CostList, onSubmit } from '../../ui/widgets.tsx';

export function RitualPanel({ shell }: { shell: Shell }): VNode {
  const { catalog, me, stash, terrain } = shell.view;
  const { offering, restoredShare } = catalog.balance.ritual;
  const purses = [me.bag, stash];
  const propose = onSubmit(({ bias }) => {
    shell.act({ type: 'proposeRitual', bias: Number(bias) });
    shell.open(undefined);
  });
  return (
    <form onSubmit={propose}>
      <p>
        A ritual returns {Math.round(restoredShare * 100)}% of the tunnels to rock, with their ore. From then on exotic
        ores appear, more with each ritual. Lit caverns, walls, machines, gravestones and the ways to them are spared.
        Most of those online must agree.
      </p>
      <p>Rituals held: {terrain.rituals}</p>
      <div class="field">
        Offering
        <CostList catalog={catalog} cost={offering} purses={purses} />
      </div>
      <label class="field">
        Refill first
        <span class="scale">
          shallow <input name="bias" type="range" min={-1} max={1} step={0.25} defaultValue="0" /> deep
        </span>
      </label>
      <button type="submit" class="primary" disabled={shortfall(offering, purses) !== undefined}>
        Propose the ritual
      </button>
    </form>
  );
}
