import type { VNode } from 'preact';
import type { Context } from '../../engine/context.ts';
import type { Feature } from '../../engine/feature.ts';
import type { Reactions } from '../../engine/reactions.ts';
import { Meter } from '../../engine/ui/widgets.tsx';
import { ENEMY_SOUNDS } from '../enemies/sounds.ts';
import { drawGuardians } from './draw.ts';
import { guardiansNear, isOpenToBlows, phaseMarks, phaseOf } from './rules.ts';

function GuardianBar({ context }: { context: Context }): VNode | null {
  const { view } = context;
  const [enemy] = guardiansNear(view);
  if (enemy === undefined) return null;
  const { kind, hp } = enemy;
  const marks = phaseMarks(kind);
  return (
    <div class={isOpenToBlows(view, enemy) ? 'guardian open' : 'guardian'} key={enemy.id}>
      <div class="phases">
        <Meter kind="guardian-health" share={hp / kind.hp}>
          {kind.name}
          {marks.length > 0 && `, phase ${phaseOf(enemy)} of ${marks.length + 1}`}
        </Meter>
        {marks.map((share) => (
          <b key={share} style={{ left: `${100 * share}%` }} />
        ))}
      </div>
    </div>
  );
}

export const guardians: Feature = { draw: drawGuardians, screen: { topBar: GuardianBar } };

export const guardianEvents: Reactions<'guardianCame' | 'guardianSlain'> = {
  guardianCame: {
    line: ({ catalog }, { kind }) => ({ text: `${catalog.enemies.get(kind)?.name} wakes`, tone: 'big' }),
    sound: ENEMY_SOUNDS.guardianCame,
    effect: ({ effects }) => effects.shake(14),
  },
  guardianSlain: {
    line: ({ catalog }, { kind }) => ({ text: `${catalog.enemies.get(kind)?.name} is slain`, tone: 'big' }),
    sound: ENEMY_SOUNDS.guardianSlain,
    effect: null,
  },
};
