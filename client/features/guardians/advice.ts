import type { EnemyKind } from '../../../shared/features/enemies/content.ts';
import type { Enemy } from '../../../shared/features/enemies/state.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { centreOf, distanceToTile } from '../../../shared/hex/plane.ts';
import type { Advice } from '../../engine/advice.ts';
import type { Context } from '../../engine/context.ts';
import type { Marker } from '../../engine/drawing/labels.ts';
import { lookOf } from '../enemies/looks.ts';
import { breakMarker, nearestBreaks } from '../wick/wick.tsx';
import { braziersOf, guardiansNear, isOpenToBlows } from './rules.ts';

const nameOf = ({ kind }: Enemy): string => kind.name.replace(/^The/, 'the');

const WHY_OPEN: Record<EnemyKind['hurtBy'], string> = {
  anything: 'Step out of its marks.',
  cuts: 'It is trapped!',
  light: 'It is in the light.',
  braziers: 'The braziers burn.',
};

/** Advice on making each kind of guardian vulnerable. Without markers, the guardian itself is pointed out. */
const HOW_TO_OPEN: Record<Exclude<EnemyKind['hurtBy'], 'anything'>, (view: GameView, enemy: Enemy) => Advice> = {
  cuts: (_view, enemy) => ({
    title: `Cut ${nameOf(enemy)} loose`,
    hint: 'Dig the ring round it: the tiles with dots.',
  }),
  light(view, enemy) {
    const [tile] = nearestBreaks(view);
    const why = `Nothing hurts ${nameOf(enemy)} in the dark.`;
    return tile === undefined
      ? { title: `Lure ${nameOf(enemy)} into the light`, hint: `${why} Stand by a torch.` }
      : { title: 'Relight the torch', hint: `${why} Walk up to the torch.`, markers: [breakMarker(tile)] };
  },
  braziers(view, enemy) {
    const braziers = braziersOf(view, enemy);
    const cold = braziers
      .flatMap(({ tile, isLit }) => (isLit ? [] : tile))
      .sort((a, b) => distanceToTile(view.me, a) - distanceToTile(view.me, b));
    const at = centreOf(cold[0]);
    return {
      title: 'Light the braziers',
      hint: `Lead the wick to each brazier: ${braziers.length - cold.length} of ${braziers.length} burn.`,
      markers: [{ key: 'brazier', at, height: 64, text: 'Cold brazier', colour: '#a9bfff', pointsFromAfar: true }],
    };
  },
};

/** What to do about the nearest guardian, if there is one. */
export function adviseOnGuardian({ view, session }: Context): Advice | undefined {
  const [enemy] = guardiansNear(view);
  if (enemy === undefined) return undefined;
  const { hurtBy, name, size } = enemy.kind;
  const marker: Marker = {
    key: 'guardian',
    at: lookOf(session, enemy),
    height: 20 + 66 * size,
    text: name,
    colour: '#ffd27a',
    pointsFromAfar: true,
    hidesInSight: !enemy.isBuried,
  };
  return hurtBy === 'anything' || isOpenToBlows(view, enemy)
    ? { title: `Strike ${nameOf(enemy)}`, hint: WHY_OPEN[hurtBy], markers: [marker] }
    : { markers: [marker], ...HOW_TO_OPEN[hurtBy](view, enemy) };
}
