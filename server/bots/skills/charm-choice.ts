import type { Charm, CharmStat } from '../../../shared/features/charms/content.ts';
import { draftOnOffer, strengtheningCost } from '../../../shared/features/charms/draft.ts';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import { pursesOf } from '../../../shared/game/costs.ts';
import type { BotBody } from '../bot-body.ts';
import type { Habits } from '../habits.ts';

/** What one of each stat is worth to a bot that stays in the light and fights at arm's length. */
const WORTH: Record<CharmStat, number> = {
  maxHp: 0.2,
  tilesPerSecond: 5,
  reachTiles: 1,
  digSpeed: 15,
  power: 20,
  shotPower: 3,
  harm: -15,
  oreYield: 12,
  sightTiles: 0.3,
  pierceTiles: 6,
  maxPieceTiles: 0.01,
  lodeBonus: 12,
  shardBlows: 0.5,
  cutHealing: 0.1,
  glowTiles: 2,
  scorchBlows: 6,
  relightTiles: 0.3,
  hearthHealing: 2.5,
  wallSconce: 1,
  wallBurstBlows: 0.6,
  wallThornBlows: 1.2,
  machineSpeed: 1,
  killLampSeconds: 0.02,
  killHealing: 1.2,
  chainTiles: 1,
  flareBlows: 1,
  wallSlamBlows: 0.5,
  killBurstBlows: 2,
};
const SHARE_OF_TIME = { always: 1, lit: 0.8, dark: 0.2 };
const FAVOURITE = 1000;

function bestFirst(charms: Charm[], { charms: family }: Habits): string[] {
  const worthOf = ({ effects, family: own }: Charm): number =>
    effects.reduce(
      (sum, { stat, add, when }) => sum + WORTH[stat] * add * SHARE_OF_TIME[when],
      own === family ? FAVOURITE : 0,
    );
  return charms.toSorted((a, b) => worthOf(b) - worthOf(a)).map(({ id }) => id);
}

/** Drafts the best charm on offer. At a haven it wears its best, and strengthens them. */
export function chooseCharms(bot: BotBody): void {
  const { view, habits } = bot;
  const { catalog, me } = view;
  if (habits.charms === 'none') return;
  const offer = draftOnOffer(view, me);
  if (offer !== undefined) bot.act({ type: 'draft', charm: bestFirst(offer.charms, habits)[0] });
  if (havenAt(view, me) === undefined) return;
  const owned = me.charms.flatMap((id) => catalog.charms.get(id) ?? []);
  const best = bestFirst(owned, habits).slice(0, catalog.balance.charms.worn);
  const on = best.find((id) => !me.worn.includes(id));
  const weak = best.find((id) => !me.strengthened.includes(id));
  if (on !== undefined) bot.act({ type: 'swapCharm', on, off: me.worn.find((id) => !best.includes(id)) ?? '' });
  else if (weak !== undefined && bot.canPay(strengtheningCost(catalog, pursesOf(view, me))))
    bot.act({ type: 'strengthen', charm: weak });
}
