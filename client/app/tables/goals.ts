import { type Goal, nextGoal } from '../../../shared/game/goal.ts';
import type { Advice, GoalOf } from '../../engine/advice.ts';
import type { Context } from '../../engine/context.ts';
import { advisePick, adviseRepair } from '../../features/crafting/advice.ts';
import { adviseFirstCut, adviseOutlinedLode } from '../../features/cutting/advice.ts';
import { adviseFirstDig } from '../../features/digging/advice.ts';
import { adviseRescue } from '../../features/falling/falling.tsx';
import { adviseGravestone } from '../../features/falling/gravestones.ts';
import { adviseAfterWin, adviseEmber } from '../../features/lanterns/advice.ts';
import { adviseStand } from '../../features/lanterns/stand-advice.ts';
import { adviseBreak, adviseWickToLantern } from '../../features/wick/advice.ts';

/** What comes before the next step toward the Heart, the most pressing first. */
const URGENT: ((context: Context) => Advice | undefined)[] = [
  adviseFirstCut,
  adviseFirstDig,
  adviseRescue,
  adviseStand,
  adviseGravestone,
  adviseEmber,
  adviseBreak,
  adviseOutlinedLode,
];

const GOALS: { [Type in Goal['type']]: (context: Context, goal: GoalOf<Type>) => Advice } = {
  repair: adviseRepair,
  pick: advisePick,
  lantern: adviseWickToLantern,
  won: adviseAfterWin,
};

function adviseGoal<Type extends Goal['type']>(context: Context, goal: GoalOf<Type>): Advice {
  return GOALS[goal.type as Type](context, goal);
}

export function adviceFor(context: Context): Advice {
  return URGENT.map((advise) => advise(context)).find(Boolean) ?? adviseGoal(context, nextGoal(context.view));
}
