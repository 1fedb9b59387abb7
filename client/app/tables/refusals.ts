import { itemName } from '../../../shared/content/catalog.ts';
import { weaponOf } from '../../../shared/features/shots/weapons.ts';
import type { GameView } from '../../../shared/game/view.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import { Use } from '../../../shared/protocol/input.ts';
import type { Reason, Wording, Wordings } from '../../engine/reactions.ts';
import { charmRefusals } from '../../features/charms/events.ts';
import { fallingRefusals } from '../../features/falling/events.ts';
import { healthRefusals } from '../../features/health/events.ts';
import { lanternRefusals } from '../../features/lanterns/events.ts';
import { ritualRefusals } from '../../features/ritual/events.ts';
import { wickRefusals } from '../../features/wick/events.ts';

/** What the player is told for each reason of a refusal. The reasons worded here are shared by several features. */
const WORDINGS: Wordings<Reason> = {
  ...charmRefusals,
  ...fallingRefusals,
  ...healthRefusals,
  ...lanternRefusals,
  ...ritualRefusals,
  ...wickRefusals,
  missing({ catalog, me }, { items }) {
    const ammo = me.use === Use.shoot ? weaponOf(catalog, me)?.ammo : undefined;
    if (ammo !== undefined && ammo in items) return `Your sling is empty. Dig ${itemName(catalog, ammo)} for it.`;
    const lacking = Object.entries(items).map(([item, count]) => `${count} more ${itemName(catalog, item)}`);
    return `You need ${lacking.join(' and ')}.`;
  },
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
