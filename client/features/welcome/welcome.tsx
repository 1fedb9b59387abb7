// What a player who arrives late is shown: the crew's progress, and a way to join them.

import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { peopleIn } from '../../../shared/features/companions/state.ts';
import { cavernName } from '../../../shared/features/lanterns/names.ts';
import { CAMP_HAVEN, havenAt, havenTile, nearestHaven } from '../../../shared/features/travel/havens.ts';
import { describeProgress, lanternsLit } from '../../../shared/features/welcome/progress.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { centreOf, distance, distanceToTile } from '../../../shared/hex/plane.ts';
import { rowOf, TILE_SIZE, tileUnder } from '../../../shared/hex/tile.ts';
import type { Action } from '../../../shared/protocol/actions.ts';
import type { Context } from '../../engine/context.ts';
import type { Feature } from '../../engine/feature.ts';
import { HudButton } from '../../engine/hud/hud-button.tsx';
import { sessionState } from '../../engine/session-state.ts';

/** Whatever is nearer than this is a short walk. */
const FAR = 20 * TILE_SIZE;
const PROGRESS_SHOWN_TICKS = ticksIn(15);

interface Way {
  text: VNode | string;
  answer: string;
  action: Action;
}

/**
 * The way to the deepest crewmate who is neither down nor away or, with none, to the lantern nearest to where the crew
 * left off.
 */
function wayToTheCrew(view: GameView): Way | undefined {
  const { me, crew, terrain, status } = view;
  const [mate] = peopleIn(crew)
    .filter(({ id, hp, isAway }) => id !== me.id && hp > 0 && !isAway)
    .sort((a, b) => b.y - a.y);
  if (mate !== undefined && distance(me, mate) > FAR) {
    const tile = tileUnder(mate.x, mate.y);
    const where =
      mate.y < 0 ? 'on the surface' : `in the ${terrain.generator.bandAt(tile).name}, at depth ${rowOf(tile)}`;
    const text = (
      <>
        <bdi class="name">{mate.name}</bdi> is {where}.
      </>
    );
    return { text, answer: 'Join them', action: { type: 'catchUp', player: mate.id } };
  }
  const haven = nearestHaven(view, centreOf(status.digFront));
  const isWorthTheTrip = haven !== CAMP_HAVEN && distanceToTile(me, havenTile(view, haven)) > FAR;
  if (mate !== undefined || !isWorthTheTrip || havenAt(view, me) === undefined) return undefined;
  const text = `The crew left off by ${cavernName(terrain, haven)}.`;
  return { text, answer: 'Go there', action: { type: 'travel', to: 'digFront' } };
}

/** How things stood when the player arrived. A crewmate who only later goes far off is no reason for an offer. */
const arrival = sessionState(({ view }) => ({
  tick: view.tick,
  isUnderWay: lanternsLit(view) > 0 || centreOf(view.status.digFront).y > FAR,
  isAnswered: signal(wayToTheCrew(view) === undefined),
}));

function offeredWay({ session, view }: Context): Way | undefined {
  const isOpen = !arrival(session).isAnswered.value && view.tick < view.me.catchUpUntilTick && view.me.hp > 0;
  return isOpen ? wayToTheCrew(view) : undefined;
}

function answer(context: Context, action?: Action): void {
  arrival(context.session).isAnswered.value = true;
  if (action !== undefined) context.act(action);
}

function WayCard({ context }: { context: Context }): VNode | null {
  const way = offeredWay(context);
  if (way === undefined) return null;
  return (
    <div class="question-card urgent">
      <p>{way.text}</p>
      <div class="answers">
        <HudButton class="primary" hint={context.key('yes')} onPress={() => answer(context, way.action)}>
          {way.answer}
        </HudButton>
        <HudButton hint={context.promptKey('stay')} onPress={() => answer(context)}>
          Stay here
        </HudButton>
      </div>
    </div>
  );
}

/** Shown on arrival, in a world whose crew has lit a lantern or dug beyond a short walk. */
function ProgressLine({ context }: { context: Context }): VNode | null {
  const { view, session } = context;
  const arrived = arrival(session);
  const isShown = arrived.isUnderWay && view.tick < arrived.tick + PROGRESS_SHOWN_TICKS && view.stands.size === 0;
  return isShown && context.dialog === undefined ? <p class="banner">{describeProgress(view)}</p> : null;
}

export const welcome: Feature = {
  prompts(context) {
    const way = offeredWay(context);
    if (way === undefined) return [];
    return [
      { press: 'yes', name: 'catch up', run: () => answer(context, way.action) },
      // A gamepad has no button for No.
      { press: context.device.value === 'gamepad' ? 'remove' : 'no', name: 'stay', run: () => answer(context) },
    ];
  },
  screen: { question: WayCard, notices: ProgressLine },
};
