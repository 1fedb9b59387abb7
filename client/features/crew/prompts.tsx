import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import type { Refused } from '../../../shared/protocol/refusals.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import type { Context } from '../../engine/context.ts';
import { HudButton } from '../../engine/hud/hud-button.tsx';
import { ownCredentials } from '../../engine/net/entry.ts';
import { findKey } from '../../engine/net/keyring.ts';
import { useMemberList } from './member-list.ts';
import { showLink } from './personal-link.tsx';

function LinkPrompt({ context, onLater }: { context: Context; onLater(): void }): VNode | null {
  const me = ownCredentials();
  const { view } = context;
  // Offer the personal link once the player has something to lose, and at a quiet moment.
  const isDue =
    Array.from(view.lanterns).includes(Lantern.lit) && havenAt(view, view.me) !== undefined && view.stands.size === 0;
  if (findKey(me)?.isLinkShown || !isDue) return null;
  const show = (): void => {
    showLink(me);
    context.open('crew');
  };
  return (
    <div class="question-card">
      <p>Save your personal link, and never lose this player.</p>
      <div class="answers">
        <HudButton onPress={show}>Show it</HudButton>
        <HudButton onPress={onLater}>Later</HudButton>
      </div>
    </div>
  );
}

/**
 * Asks an owner or moderator to let someone back in. If that name is playing now, it sends them to the Crew panel to
 * check.
 */
function RequestPrompt({ context, otherwise }: { context: Context; otherwise: VNode | null }): VNode | null {
  const memberList = useMemberList(ownCredentials(), context.session);
  const [putOff, setPutOff] = useState<number[]>([]);
  const request = memberList.listing?.requests.find(({ code }) => !putOff.includes(code));
  if (request === undefined || context.panel.value === 'crew') return otherwise;
  const { name, player, code } = request;
  const later = (): void => setPutOff([...putOff, code]);
  const letIn = (): unknown =>
    memberList.call('owner/let-in', { code }).catch((error: Refused) => context.feed.say(error.message, 'bad'));
  return (
    <div class="question-card" role="alert">
      <p>
        <bdi>{name}</bdi> asks to come back, with number {code}.
      </p>
      <div class="answers">
        {context.view.crew.has(player) ? (
          <HudButton onPress={() => context.open('crew')}>Look</HudButton>
        ) : (
          <HudButton onPress={letIn}>Let in</HudButton>
        )}
        <HudButton onPress={later}>Later</HudButton>
      </div>
    </div>
  );
}

/** One question at a time: first who waits to be let back in, then the offer of the personal link. */
export function CrewPrompts({ context }: { context: Context }): VNode | null {
  const [isLinkPutOff, setLinkPutOff] = useState(false);
  // Reading the view redraws this with each pulse, since the role can change during play.
  void context.view;
  const offer = isLinkPutOff ? null : <LinkPrompt context={context} onLater={() => setLinkPutOff(true)} />;
  return context.session.admission.role === 'guest' ? offer : <RequestPrompt context={context} otherwise={offer} />;
}
