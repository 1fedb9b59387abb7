// The page's side of being down: reviving a crewmate, giving up, and gravestones.

import type { VNode } from 'preact';
import { REVIVE_RANGE } from '../../../shared/features/falling/state.ts';
import type { Crewmate } from '../../../shared/game/player.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { distance } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import type { Session } from '../../../shared/replica/session.ts';
import type { Advice } from '../../engine/advice.ts';
import type { Context } from '../../engine/context.ts';
import type { Marker } from '../../engine/drawing/labels.ts';
import type { Feature } from '../../engine/feature.ts';
import type { Prompt } from '../../engine/prompts.ts';
import { sessionState } from '../../engine/session-state.ts';
import { wholeSeconds } from '../../engine/ui/words.ts';
import { markerOver } from '../diggers/diggers.ts';
import { drawGravestones, gravestoneMapMarks, gravestoneMarkers } from './gravestones.ts';

function DownNotice({ context }: { context: Context }): VNode | null {
  const { me, crew } = context.view;
  if (me.hp > 0) return null;
  const alone = me.bag.size > 0 ? 'Your bag will wait in a gravestone.' : '';
  const prospect = [...crew.values()].some(({ hp, isAway }) => hp > 0 && !isAway)
    ? 'A crewmate can revive you.'
    : alone;
  return (
    <div class="banner down" role="alert">
      <h2>You are down</h2>
      <p>
        {me.reviveTicks > 0 ? 'You are being revived…' : `${prospect} You fall in ${wholeSeconds(me.downTicks)} s.`}
      </p>
    </div>
  );
}

const givingUp = sessionState(() => ({ isAsked: false }));

/** Giving up asks for confirmation, since it drops the bag and may cost the crew a life. */
function giveUpPrompt(context: Context): Prompt {
  const state = givingUp(context.session);
  return {
    press: 'remove',
    name: state.isAsked ? 'give up' : 'ask to give up',
    label: state.isAsked
      ? `Yes, give up${context.session.view.me.bag.size > 0 ? ' and drop my bag' : ''}`
      : 'Give up and respawn',
    whileDown: true,
    run() {
      if (state.isAsked) context.act({ type: 'giveUp' });
      state.isAsked = true;
    },
  };
}

/** The player is told to revive a crewmate only within this distance. */
const RESCUE_RANGE = 24 * TILE_SIZE;

function callFor(session: Session, mate: Crewmate): Marker {
  const text = mate.reviveTicks > 0 ? `Reviving ${mate.name}` : `Revive ${mate.name}!`;
  return { ...markerOver(session, mate, text), pointsFromAfar: true };
}

export function adviseRescue({ view: { crew, me }, session }: Context): Advice | undefined {
  const [mate] = [...crew.values()]
    .filter((each) => each !== me && each.hp === 0 && each.reviveTicks === 0 && distance(each, me) < RESCUE_RANGE)
    .sort((a, b) => distance(a, me) - distance(b, me));
  if (mate === undefined) return undefined;
  return {
    title: `${mate.name} is down`,
    hint: `Walk up and revive them, within ${wholeSeconds(mate.downTicks)} s.`,
    markers: [{ ...callFor(session, mate), text: mate.name }],
    isUrgent: true,
  };
}

export const falling: Feature = {
  draw(frame) {
    const { reviveSeconds, downSeconds } = frame.view.catalog.balance.player;
    for (const { mate, at } of frame.diggers) {
      if (mate.reviveTicks > 0)
        frame.overlay.draw('ring', at, {
          colour: 0x7fe08a,
          radius: 26,
          fill: 1 - mate.reviveTicks / ticksIn(reviveSeconds),
        });
      else if (mate.hp === 0)
        frame.overlay.draw('ring', at, { colour: 0xff5a4a, radius: 26, fill: mate.downTicks / ticksIn(downSeconds) });
    }
    drawGravestones(frame);
  },

  prompts(context) {
    const { me, crew } = context.session.view;
    if (me.hp === 0) return [giveUpPrompt(context)];
    givingUp(context.session).isAsked = false;
    return [...crew.values()]
      .filter((mate) => mate.hp === 0 && mate.reviveTicks === 0 && distance(mate, me) <= REVIVE_RANGE)
      .map(({ id, name }) => ({
        press: 'interact',
        label: `Revive ${name}`,
        run: () => context.act({ type: 'revive', player: id }),
      }));
  },

  markers({ view, session }) {
    const downed = [...view.crew.values()].filter((mate) => mate.hp === 0 && mate !== view.me);
    return [...downed.map((mate) => callFor(session, mate)), ...gravestoneMarkers(view)];
  },

  mapMarks: (_context, map) => gravestoneMapMarks(map),
  screen: { notices: DownNotice },
};
