import { itemName } from '../../../shared/content/catalog.ts';
import type { WickEnd } from '../../../shared/features/wick/messages.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import { itemTint } from '../../engine/art/colour.ts';
import { playToward } from '../../engine/audio/synth.ts';
import type { Reactions, Wordings } from '../../engine/reactions.ts';
import { sessionState } from '../../engine/session-state.ts';
import { listItems } from '../../engine/ui/words.ts';
import { throwOre } from '../cutting/flying-ore.ts';
import { WICK_SOUNDS } from './sounds.ts';
import { wayToStash } from './way-to-stash.ts';

/** Why the player's wick last ended, for as long as they then stay in the dark. */
export const wickEnd = sessionState(() => ({ why: undefined as WickEnd | undefined }));

export function explainEnd({ catalog }: GameView, why: WickEnd): string {
  const fuel = Object.keys(catalog.balance.wick.fuel).map((item) => itemName(catalog, item));
  return {
    'no-fuel': `no ${fuel.join(' and ')} for a torch`,
    'flame-spent': 'the flame carries no further',
    'no-room': 'no room for a torch',
  }[why];
}

export const wickEvents: Reactions<'wickEnded' | 'oreStashed' | 'torchSnuffed' | 'torchRelit'> = {
  wickEnded: {
    line: (view, { why }) => ({ text: `The wick ends here: ${explainEnd(view, why)}.`, tone: 'bad' }),
    sound: WICK_SOUNDS.spent,
    effect({ session }, { why }) {
      wickEnd(session).why = why;
    },
  },
  oreStashed: {
    line: ({ catalog }, { items }) => ({ text: `Safe in the stash: ${listItems(catalog, items)}.` }),
    sound: WICK_SOUNDS.oreStashed,
    effect({ session }, { items }) {
      const { view } = session;
      const from = { x: view.me.x, y: view.me.y };
      for (const [item, count] of Object.entries(items))
        throwOre(session, from, itemTint(view.catalog, item), Math.min(12, count), wayToStash(view, from));
    },
  },
  torchSnuffed: {
    line: null,
    sound: null,
    effect: ({ session }, { tile }) => playToward(session.view.me, centreOf(tile), WICK_SOUNDS.snuffed),
  },
  torchRelit: {
    line: null,
    sound: null,
    effect: ({ effects }, { tile }) => effects.playAt(centreOf(tile), WICK_SOUNDS.relit),
  },
};

export const wickRefusals: Wordings<'no-flame'> = {
  'no-flame': 'The wick has not come this far. Bring a line of burning torches.',
};
