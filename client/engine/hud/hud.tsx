import type { VNode } from 'preact';
import { DebugReadout } from '../../app/debug/readout.tsx';
import type { Shell } from '../../app/shell.ts';
import { CrewPrompts } from '../../features/crew/prompts.tsx';
import { Chat } from '../../features/talk/chat.tsx';
import { PromptList, Slots } from './action-bar.tsx';
import { Corner } from './corner.tsx';
import { FeatureParts } from './feature-parts.tsx';
import { GoalCard } from './goal-card.tsx';
import { NoticeList } from './notice-list.tsx';
import { Sticks } from './sticks.tsx';

/** Every part has a place, and the grids of layout.css keep the places apart at every size of screen. */
export function Hud({ shell }: { shell: Shell }): VNode {
  // An open panel hides the HUD, and shows the notices, questions and gauges itself.
  const isShown = shell.dialog === undefined;
  return (
    <div class={shell.panel.value === 'chat' ? 'hud chatting' : 'hud'} hidden={!isShown}>
      {isShown && shell.game.devices.device.value === 'touch' && <Sticks shell={shell} />}
      <div class={shell.advice.value.isLesson ? 'place at-goal lesson' : 'place at-goal'}>
        {isShown && <FeatureParts shell={shell} place="question" />}
        <CrewPrompts shell={shell} />
        <GoalCard shell={shell} />
      </div>
      <div class="place at-notices" role="status">
        {isShown && <NoticeList shell={shell} />}
      </div>
      <div class="right-side">
        <nav class="place at-corner" aria-label="Game">
          <Corner shell={shell} />
          <DebugReadout shell={shell} />
        </nav>
        <div class="place at-prompts">
          <PromptList shell={shell} />
        </div>
      </div>
      <div class="place at-chat">
        <Chat shell={shell} />
      </div>
      <div class="place at-gauges">{isShown && <FeatureParts shell={shell} place="gauges" />}</div>
      <div class="place at-slots">
        <Slots shell={shell} />
        <FeatureParts shell={shell} place="slots" />
      </div>
    </div>
  );
}
