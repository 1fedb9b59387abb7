import type { Stand } from '../../../shared/features/lanterns/state.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { distance } from '../../../shared/hex/plane.ts';
import type { Advice, GoalOf } from '../../tables/goals.ts';
import type { Shell } from '../../ui/shell.ts';
import { shortfallHint } from '../../ui/shortfall-hint.ts';
import { lanternMarker } from './marks.ts';

/** The lanterns that are being kindled, the nearest first. */
export function nearestStands({ stands, terrain, me }: GameView): [hub: number, stand: Stand][] {
  const { hubs } = terrain.generator.level;
  return [...stands].sort(([a], [b]) => distance(me, hubs[a]) - distance(me, hubs[b]));
}

export function adviseStand({ view }: Shell): Advice | undefined {
  const [hub] = nearestStands(view).at(0) ?? [];
  if (hub === undefined) return undefined;
  return {
    title: 'Hold the lantern',
    hint: 'Stay in its cavern, and beat what comes.',
    markers: [lanternMarker(view, hub, 'Hold the lantern')],
  };
}

export function adviseLantern(shell: Shell, { hub, cost }: GoalOf<'lantern'>): Advice {
  const { view } = shell;
  const { level, genesis } = view.terrain.generator;
  // A dark cavern is no haven, so only what is carried there pays.
  const purses = [view.me.bag];
  return {
    title:
      hub === level.heart ? 'Light the Heart' : `Light a lantern in the ${genesis.layers[level.hubs[hub].band].name}`,
    hint: shortfallHint(view, cost, purses) ?? `Follow the marker, and ${shell.withKey('light it', 'interact')}.`,
    price: { cost, purses },
    markers: [lanternMarker(view, hub, 'Next lantern')],
  };
}

export function adviseAfterWin(): Advice {
  return {
    title: 'The Heart is lit',
    hint: 'The deep is yours. Light the other lanterns, or ask the Astrolabe for strange ores.',
  };
}
