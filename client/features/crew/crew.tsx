import type { VNode } from 'preact';
import { peopleIn } from '../../../shared/features/companions/state.ts';
import type { Context } from '../../engine/context.ts';
import type { Feature } from '../../engine/feature.ts';
import { HudButton } from '../../engine/hud/hud-button.tsx';
import { HostBanners } from './host-banners.tsx';
import { CrewPrompts } from './prompts.tsx';

function Invite({ context }: { context: Context }): VNode | null {
  if (peopleIn(context.view.crew).length > 1 || context.view.me.y > 0) return null;
  return (
    <HudButton class="primary invite" onPress={() => context.press('crew')}>
      Invite friends
    </HudButton>
  );
}

export const crew: Feature = { screen: { banners: HostBanners, offers: CrewPrompts, underCorner: Invite } };
