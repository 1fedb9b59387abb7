import type { GameView } from '../../game/view.ts';
import type { StandRecord } from './state.ts';

type Known = Pick<GameView, 'catalog' | 'status'>;

export function standRecordOf({ status }: Pick<GameView, 'status'>, hub: number): StandRecord {
  return status.standRecords.find((record) => record.hub === hub) ?? { hub, stars: 0, losses: 0, calledOff: null };
}

/** The stars that a stand would earn if it were won with this much flame. */
export function starsFor(view: Known, hub: number, flame: number): number {
  const { twoStars, threeStars } = view.catalog.balance.stands;
  return standRecordOf(view, hub).losses > 0 ? 1 : 1 + Number(flame >= twoStars) + Number(flame >= threeStars);
}

/** The records of the stands that were won, in the order of winning. */
export function starsOf({ status }: Pick<GameView, 'status'>): StandRecord[] {
  return status.standRecords.filter(({ stars }) => stars > 0);
}

export function starsInWords(stars: number): string {
  return '★'.repeat(stars).padEnd(3, '☆');
}

/** The share of its full strength that a stand has. Each loss at its lantern lowers it. */
export function retryShareOf(view: Known, hub: number): number {
  const { retryShare, leastRetryShare } = view.catalog.balance.stands;
  let share = 1;
  for (let losses = standRecordOf(view, hub).losses; losses > 0; losses--) share *= retryShare;
  return Math.max(leastRetryShare, share);
}
