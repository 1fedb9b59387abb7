import type { VNode } from 'preact';
import { centreOf } from '../../../shared/hex/plane.ts';
import { TROUBLE_COLOUR } from '../../engine/art/colour.ts';
import type { Context } from '../../engine/context.ts';
import type { Marker } from '../../engine/drawing/labels.ts';
import type { Feature } from '../../engine/feature.ts';
import type { Reactions } from '../../engine/reactions.ts';
import { Meter } from '../../engine/ui/widgets.tsx';
import { lookOf } from '../enemies/looks.ts';
import { ENEMY_SOUNDS } from '../enemies/sounds.ts';
import { drawGuardians } from './draw.ts';
import { braziersOf, guardiansNear, lessonOf, phaseMarks, phaseOf } from './rules.ts';

function GuardianBar({ context }: { context: Context }): VNode | null {
  const { view } = context;
  const [enemy] = guardiansNear(view);
  if (enemy === undefined) return null;
  const { kind, hp } = enemy;
  const marks = phaseMarks(kind);
  const { text, isOpen } = lessonOf(view, enemy);
  return (
    <div class={isOpen ? 'guardian open' : 'guardian'} key={enemy.id}>
      <div class="phases">
        <Meter kind="guardian-health" share={hp / kind.hp}>
          {kind.name}
          {marks.length > 0 && `, phase ${phaseOf(enemy)} of ${marks.length + 1}`}
        </Meter>
        {marks.map((share) => (
          <b key={share} style={{ left: `${100 * share}%` }} />
        ))}
      </div>
      <p>{text}</p>
    </div>
  );
}

function guardianMarkers({ view, session }: Context): Marker[] {
  return guardiansNear(view).flatMap((enemy) => {
    const { id, kind } = enemy;
    const height = 40 + 36 * kind.size;
    const cold = braziersOf(view, enemy).filter(({ isLit }) => !isLit);
    return [
      { key: `guardian ${id}`, at: lookOf(session, enemy), height, text: kind.name, colour: TROUBLE_COLOUR },
      ...cold.map(({ tile }) => ({
        key: `brazier ${tile}`,
        at: centreOf(tile),
        height: 64,
        text: 'Cold brazier',
        colour: '#a9bfff',
      })),
    ].map((marker) => ({ ...marker, pointsFromAfar: true }));
  });
}

export const guardians: Feature = { draw: drawGuardians, markers: guardianMarkers, screen: { topBar: GuardianBar } };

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
