import type { ComponentChildren, VNode } from 'preact';
import { useSteady } from '../ui/steady.ts';
import { PromptList, Slots } from './action-bar.tsx';
import { Corner } from './corner.tsx';
import { FeatureParts } from './feature-parts.tsx';
import { GoalCard } from './goal-card.tsx';
import type { HudContext } from './hud-context.ts';
import { NoticeList } from './notice-list.tsx';
import { Sticks } from './sticks.tsx';

/** The grids of layout.css keep the places apart at every size of screen. Children go under the corner's buttons. */
export function Hud({ context, children }: { context: HudContext; children: ComponentChildren }): VNode {
  // An open panel hides the HUD, and shows the notices, questions and gauges itself.
  const isShown = context.dialog === undefined;
  const { isLesson, isUrgent } = useSteady(() => {
    const { isLesson, isUrgent } = context.advice.value;
    return { isLesson, isUrgent };
  });
  return (
    <div class={context.panel.value === 'chat' ? 'hud chatting' : 'hud'} hidden={!isShown}>
      {isShown && context.device.value === 'touch' && <Sticks context={context} />}
      <div class={isLesson ? 'place at-goal lesson' : 'place at-goal'}>
        {isShown && <FeatureParts context={context} place="question" />}
        <FeatureParts context={context} place="offers" />
        <GoalCard context={context} />
      </div>
      <div class="place at-notices" role="status">
        {isShown && <NoticeList context={context} />}
      </div>
      <div class="right-side">
        <nav class="place at-corner" aria-label="Game">
          <Corner context={context} />
          {children}
        </nav>
        <div class="place at-prompts">
          <PromptList context={context} />
        </div>
      </div>
      <div class={isUrgent ? 'place at-chat quiet' : 'place at-chat'}>
        <FeatureParts context={context} place="log" />
      </div>
      <div class="place at-gauges">{isShown && <FeatureParts context={context} place="gauges" />}</div>
      <div class="place at-slots">
        <div class="holdables">
          <Slots context={context} />
        </div>
        <FeatureParts context={context} place="slots" />
      </div>
    </div>
  );
}
