import type { VNode } from 'preact';
import type { GameView } from '../../../shared/game/view.ts';
import { ROW_HEIGHT, rowOf } from '../../../shared/hex/tile.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { crewColour } from '../../engine/art/colour.ts';
import type { Shape } from '../../engine/art/shapes.ts';
import type { Context } from '../../engine/context.ts';
import { useSteady } from '../../engine/ui/steady.ts';
import { Icon } from '../../engine/ui/widgets.tsx';
import { HEART_COLOUR } from '../lanterns/glow.ts';

const HEART: Shape = { d: 'M12 22C-4 11 3-2 12 7c9-9 16 4 0 15z' };

interface Stretch {
  name: string;
  colour: string | undefined;
  fromRow: number;
  toRow: number;
  isLit: boolean;
}

/** A stretch of the strip for each band that has a cavern, from the surface down to the Heart. */
function stretchesOf({ terrain, catalog, lanterns }: GameView): Stretch[] {
  const { level, genesis } = terrain.generator;
  const bands = [...new Set(level.hubs.map(({ band }) => band))].sort((a, b) => a - b);
  const tops = [0, ...bands.slice(1).map((band) => genesis.layers[band].firstRow), rowOf(level.hubs[level.heart].tile)];
  return bands.map((band, index) => ({
    name: genesis.layers[band].name,
    colour: catalog.content.materials.find(({ id }) => id === genesis.layers[band].material)?.colour,
    fromRow: tops[index],
    toRow: Math.max(tops[index] + 1, tops[index + 1]),
    isLit: level.hubs.some((hub, at) => hub.band === band && lanterns[at] === Lantern.lit),
  }));
}

/** A depth's place on the strip, from 0 to 1. Every band gets the same length, or the first would be a sliver. */
function shareOfDescent(stretches: Stretch[], y: number): number {
  const shares = stretches.map(({ fromRow, toRow }) => (y / ROW_HEIGHT - fromRow) / (toRow - fromRow));
  return shares.reduce((sum, share) => sum + Math.max(0, Math.min(1, share)), 0) / stretches.length;
}

/** The way from the surface to the Heart, with the crew on it. A band with a lit lantern is underlined by the wick. */
export function DescentStrip({ context }: { context: Context }): VNode {
  const { stretches, mates, percent } = useSteady(() => {
    const { view } = context;
    const stretches = stretchesOf(view);
    const percentAt = (y: number): number => Math.floor(100 * shareOfDescent(stretches, y));
    const mates = [...view.crew.values()].map(({ id, y }) => ({ id, isOwn: id === view.me.id, percent: percentAt(y) }));
    return { stretches, mates, percent: percentAt(view.me.y) };
  });
  return (
    <div class="descent" role="img" aria-label={`${percent}% of the way to the Heart`}>
      <div>
        {stretches.map(({ name, colour, isLit }) => (
          <span key={name} class={isLit ? 'lit' : undefined} style={{ background: colour }} />
        ))}
        {mates.map(({ id, isOwn, percent }) => (
          <i key={id} class={isOwn ? 'own' : undefined} style={{ left: `${percent}%`, background: crewColour(id) }} />
        ))}
      </div>
      <Icon shape={HEART} colour={HEART_COLOUR} />
    </div>
  );
}
