// The page's side of the wick, the chain of torches that carries a flame: its gauge, and markers for its breaks.

import type { VNode } from 'preact';
import { nearestHaven } from '../../../shared/features/travel/havens.ts';
import { flameAt, isBurning } from '../../../shared/features/wick/light.ts';
import { flameReachOf } from '../../../shared/features/wick/reach.ts';
import { countIn } from '../../../shared/game/costs.ts';
import type { Crewmate } from '../../../shared/game/player.ts';
import { TICKS_PER_SECOND, ticksIn } from '../../../shared/game/time.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { centreOf, distanceToTile } from '../../../shared/hex/plane.ts';
import { NO_TILE, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import { TROUBLE_COLOUR } from '../../engine/art/colour.ts';
import { play } from '../../engine/audio/synth.ts';
import type { Context } from '../../engine/context.ts';
import type { Marker } from '../../engine/drawing/labels.ts';
import type { Feature } from '../../engine/feature.ts';
import { HudButton } from '../../engine/hud/hud-button.tsx';
import { remembered } from '../../engine/remembered.ts';
import { sessionState } from '../../engine/session-state.ts';
import { useSteady } from '../../engine/ui/steady.ts';
import { Icon, Meter } from '../../engine/ui/widgets.tsx';
import { wholeSeconds } from '../../engine/ui/words.ts';
import { passFlames } from '../torches/flames.ts';
import { TORCH_ICON } from '../torches/torch.ts';
import { wickEnd } from './events.ts';
import { kindlingPrompts } from './kindling.ts';
import { WICK_SOUNDS } from './sounds.ts';

const LESSON_SHOWN_TICKS = 12 * TICKS_PER_SECOND;

const lastLight = sessionState(() => ({ light: 'lit' as Crewmate['light'] }));
/** The first torch is explained once to this browser's player. */
const knowsTheWick = remembered('knowsTheWick', false, (value) => typeof value === 'boolean');
const lesson = sessionState(() => ({ tile: NO_TILE, untilTick: 0 }));

/** In the light, how much further the flame carries. In the dark, how long the lamp lasts. */
function LightGauge({ context }: { context: Context }): VNode | null {
  const { view } = context;
  const { me, catalog, tick } = view;
  if (me.lampUntilTick === 0) {
    if (view.stands.size > 0 || flameAt(view, tileUnder(me.x, me.y)) !== undefined) return null;
    return (
      <Meter kind="carry" share={me.flameSteps / flameReachOf(view).stepsFrom(nearestHaven(view, me))}>
        Light for {me.flameSteps} steps
      </Meter>
    );
  }
  const ticksLeft = Math.max(0, me.lampUntilTick - tick);
  return (
    <Meter kind={ticksLeft > 0 ? 'lamp' : 'lamp spent'} share={ticksLeft / ticksIn(catalog.balance.wick.lampSeconds)}>
      {ticksLeft > 0 ? `Light for ${wholeSeconds(ticksLeft)} s` : 'No light left'}
    </Meter>
  );
}

function WickSwitch({ context }: { context: Context }): VNode {
  const { laysWick, torches } = useSteady(() => {
    const { me, stash, catalog } = context.view;
    const held = (item: string): number => countIn([me.bag, stash], item);
    const { torch, fuel } = catalog.balance.wick;
    const affordable = Math.min(999, ...Object.entries(fuel).map(([item, count]) => Math.floor(held(item) / count)));
    return { laysWick: me.laysWick, torches: affordable + held(torch) };
  });
  return (
    <HudButton
      class="slot switch"
      label="Lay the wick"
      isOn={laysWick}
      hint={context.key('wick')}
      onPress={() => context.press('wick')}
    >
      <Icon shape={TORCH_ICON} colour={laysWick ? '#ffb347' : '#7c7c88'} />
      <b>{laysWick ? torches : 'off'}</b>
    </HudButton>
  );
}

function lessonMarkers({ session, view }: Context): Marker[] {
  const shown = lesson(session);
  if (view.stands.size > 0) return [];
  if (!knowsTheWick.peek()) {
    const [tile] =
      [...view.fixtures].find(([at, fixture]) => isBurning(fixture) && distanceToTile(view.me, at) < 3 * TILE_SIZE) ??
      [];
    if (tile === undefined) return [];
    knowsTheWick.value = true;
    Object.assign(shown, { tile, untilTick: view.tick + LESSON_SHOWN_TICKS });
  }
  if (view.tick >= shown.untilTick) return [];
  return [
    {
      key: 'first torch',
      at: centreOf(shown.tile),
      height: 58,
      text: 'Torches carry the flame down',
      colour: '#ffd27a',
      style: 'goal',
    },
  ];
}

export function nearestBreaks({ status, me }: GameView): Tile[] {
  return status.breaks.toSorted((a, b) => distanceToTile(me, a) - distanceToTile(me, b));
}

export function breakMarker(tile: Tile): Marker {
  return {
    key: `break ${tile}`,
    at: centreOf(tile),
    height: 62,
    text: 'Relight',
    colour: TROUBLE_COLOUR,
    pointsFromAfar: true,
  };
}

export const wick: Feature = {
  draw(frame) {
    const { session, view } = frame;
    const last = lastLight(session);
    passFlames(frame);
    if (view.me.light === last.light) return;
    last.light = view.me.light;
    if (last.light === 'dim') play(WICK_SOUNDS.lampShrinking);
    if (last.light === 'lit') wickEnd(session).why = undefined;
  },
  prompts: (context) => [
    ...kindlingPrompts(context),
    {
      press: 'wick',
      whileDown: true,
      run: () => context.act({ type: 'layWick', on: !context.session.view.me.laysWick }),
    },
  ],
  markers: (context) => [...nearestBreaks(context.view).slice(0, 1).map(breakMarker), ...lessonMarkers(context)],
  screen: { gauges: LightGauge, slots: WickSwitch },
};
