import type { Cost } from '../../shared/game/costs.ts';
import type { Goal } from '../../shared/game/goal.ts';
import type { Items } from '../../shared/state/codecs.ts';
import type { Marker } from './drawing/labels.ts';

export type GoalOf<Type extends Goal['type']> = Goal & { type: Type };

/** What the goal card says, and the markers that lead there. */
export interface Advice {
  title: string;
  hint: string;
  /** What the goal costs, and the inventories that count toward that. */
  price?: { cost: Cost; purses: readonly Items[] };
  markers?: Marker[];
  /** A lesson teaches the controls, so on a small screen only an urgent question takes its place. */
  isLesson?: boolean;
  /** Urgent advice is an instruction in a fight. No other marker shows meanwhile, unless it is vital. */
  isUrgent?: boolean;
}
