import type { VNode } from 'preact';
import { draftOnOffer } from '../../../shared/features/charms/draft.ts';
import { FAMILY_LOOKS } from '../../engine/art/families.ts';
import type { Context } from '../../engine/context.ts';
import type { Feature } from '../../engine/feature.ts';
import { HudButton } from '../../engine/hud/hud-button.tsx';
import { useSteady } from '../../engine/ui/steady.ts';
import { Icon } from '../../engine/ui/widgets.tsx';
import { CharmIcon } from './charm-text.tsx';
import { DraftCard, draftPrompts } from './draft.tsx';
import { drawCharmEffects } from './draw.ts';

const SHOWN_IN_SLOT = 4;

function CharmsSlot({ context }: { context: Context }): VNode | null {
  const { hasAny, wornIds, isOffered } = useSteady(() => {
    const { view } = context;
    const { me } = view;
    return { hasAny: me.charms.length > 0, wornIds: me.worn, isOffered: draftOnOffer(view, me) !== undefined };
  });
  if (!hasAny && !isOffered) return null;
  const worn = wornIds.flatMap((id) => context.session.view.catalog.charms.get(id) ?? []).slice(0, SHOWN_IN_SLOT);
  return (
    <HudButton
      class="slot charms-slot"
      label="Charms"
      hint={context.key('charms')}
      onPress={() => context.press('charms')}
    >
      {worn.map((charm) => (
        <CharmIcon key={charm.id} charm={charm} />
      ))}
      {worn.length === 0 && <Icon shape={FAMILY_LOOKS.gloamer.shape} />}
      {isOffered && <b>+1</b>}
    </HudButton>
  );
}

export const charms: Feature = {
  draw: drawCharmEffects,
  prompts: draftPrompts,
  screen: { question: DraftCard, slots: CharmsSlot },
};
