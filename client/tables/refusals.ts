import { itemName } from '../../shared/content/catalog.ts';
import type { GameView } from '../../shared/game/view.ts';
import type { Refusal } from '../../shared/protocol/events.ts';
import { fallingRefusals } from '../features/falling/events.ts';
import { lanternRefusals } from '../features/lanterns/events.ts';
import { ritualRefusals } from '../features/ritual/events.ts';

type Reason = Refusal['reason'];
type Wording<Given extends Reason> = string | ((view: GameView, refusal: Refusal & { reason: Given }) => string);

export type Wordings<Reasons extends Reason> = { [Given in Reasons]: Wording<Given> };

/** What the player is told for each reason. Those written here are given by several features. */
const WORDINGS: Wordings<Reason> = {
  ...fallingRefusals,
  ...lanternRefusals,
  ...ritualRefusals,
  missing: ({ catalog }, { items }) =>
    `You need ${Object.entries(items)
      .map(([item, count]) => `${count} more ${itemName(catalog, item)}`)
      .join(' and ')}.`,
  'no-flame': 'The wick has not come this far.',
  'charms-full': 'Take a charm off first.',
  'not-hungry': 'You have only just eaten.',
  unknown: 'That cannot be used here.',
  'out-of-reach': 'That is out of reach.',
  'too-many-fixtures': 'There is no room to build more here.',
  'too-fast': 'Not so fast.',
  'not-at-haven': 'You need to be at camp or by a lit lantern.',
  occupied: 'Something is in the way.',
  'nothing-there': 'There is nothing there.',
  'not-needed': 'There is no need for that.',
};

export function explainRefusal<Given extends Reason>(view: GameView, refusal: Refusal & { reason: Given }): string {
  const wording: Wording<Given> = WORDINGS[refusal.reason as Given];
  return typeof wording === 'string' ? wording : wording(view, refusal);
}
