import type { VNode } from 'preact';
import { ritualTerms } from '../../../shared/features/ritual/terms.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { centreOf, distanceToTile } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { ASTROLABE_TILE } from '../../../shared/worldgen/camp.ts';
import type { Context } from '../../engine/context.ts';
import type { Feature } from '../../engine/feature.ts';
import { HudButton } from '../../engine/hud/hud-button.tsx';
import type { Prompt } from '../../engine/prompts.ts';
import { listItems, wholeSeconds } from '../../engine/ui/words.ts';
import { ASTROLABE } from './models.ts';
import { describeGain, describeRows } from './words.ts';

const ASTROLABE_RANGE = 2.2 * TILE_SIZE;

function mayVote({ status: { vote }, me }: GameView): boolean {
  return vote !== null && !vote.yes.includes(me.id) && !vote.no.includes(me.id);
}

function VoteCard({ context }: { context: Context }): VNode | null {
  const { view } = context;
  const { vote } = view.status;
  if (vote === null) return null;
  const { cost, potency } = ritualTerms(view, vote.bias);
  return (
    <div class="question-card urgent">
      <p>
        <b>
          Ritual: {vote.yes.length} of {vote.needed} votes
        </b>
        {vote.no.length > 0 && `, ${vote.no.length} against`}, {wholeSeconds(vote.untilTick - view.tick)} s.{' '}
        <bdi class="name">{view.crew.get(vote.proposer)?.name ?? 'A crewmate'}</bdi> would fill tunnels{' '}
        {describeRows(vote)}: {describeGain(view, { ...vote, potency })}. It costs {listItems(view.catalog, cost)}.
      </p>
      {mayVote(view) && (
        <div class="answers">
          <HudButton hint={context.key('yes')} onPress={() => context.press('yes')}>
            Yes
          </HudButton>
          <HudButton hint={context.key('no')} onPress={() => context.press('no')}>
            No
          </HudButton>
        </div>
      )}
    </div>
  );
}

export const ritual: Feature = {
  draw({ figures, seconds, isOnScreen }) {
    const at = centreOf(ASTROLABE_TILE);
    if (isOnScreen(at)) figures.place(ASTROLABE, at, { act: (seconds * 0.5) % (10 * Math.PI) });
  },

  prompts(context) {
    const { view } = context.session;
    const prompts: Prompt[] = [];
    if (distanceToTile(view.me, ASTROLABE_TILE) < ASTROLABE_RANGE)
      prompts.push({ press: 'interact', label: 'Consult the Astrolabe', run: () => context.open('ritual') });
    // A vote opens without warning, so it has keys of its own: a press that was meant for something else never casts
    // it.
    for (const press of mayVote(view) ? (['yes', 'no'] as const) : [])
      prompts.push({ press, whileDown: true, run: () => context.act({ type: 'vote', yes: press === 'yes' }) });
    return prompts;
  },

  screen: { question: VoteCard },
};
