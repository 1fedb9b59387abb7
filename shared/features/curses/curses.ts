import type { GameView } from '../../game/view.ts';
import type { Curse } from './content.ts';

export function curseOf({ catalog, status }: Pick<GameView, 'catalog' | 'status'>): Curse | undefined {
  return status.curse === '' ? undefined : catalog.content.curses.find(({ id }) => id === status.curse);
}

export function isCursed(view: Pick<GameView, 'catalog' | 'status'>, rule: Curse['rule']): boolean {
  return curseOf(view)?.rule === rule;
}
