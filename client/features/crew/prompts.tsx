import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Refused } from '../../../shared/protocol/refusals.ts';
import type { Shell } from '../../app/shell.ts';
import { HudButton } from '../../engine/hud/hud-button.tsx';
import { ownCredentials } from '../../engine/net/entry.ts';
import { findKey } from '../../engine/net/keyring.ts';
import { showLink } from './personal-link.tsx';
import { useRoll } from './roll.ts';

function LinkPrompt({ shell, onLater }: { shell: Shell; onLater(): void }): VNode | null {
  const me = ownCredentials();
  if (findKey(me)?.isLinkShown || shell.view.me.y > 0) return null;
  const show = (): void => {
    showLink(me);
    shell.open('crew');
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

/** A request in the name of someone who is playing needs a closer look than one press. So does one that failed. */
function RequestPrompt({ shell, otherwise }: { shell: Shell; otherwise: VNode | null }): VNode | null {
  const roll = useRoll(ownCredentials(), shell.session);
  const [putOff, setPutOff] = useState<number[]>([]);
  const request = roll.listing?.requests.find(({ code }) => !putOff.includes(code));
  if (request === undefined || shell.panel.value === 'crew') return otherwise;
  const { name, player, code } = request;
  const later = (): void => setPutOff([...putOff, code]);
  const letIn = (): unknown =>
    roll.call('owner/let-in', { code }).catch((error: Refused) => shell.feed.say(error.message, 'bad'));
  return (
    <div class="question-card" role="alert">
      <p>
        <bdi>{name}</bdi> asks to come back, with number {code}.
      </p>
      <div class="answers">
        {shell.view.crew.has(player) ? (
          <HudButton onPress={() => shell.open('crew')}>Look</HudButton>
        ) : (
          <HudButton onPress={letIn}>Let in</HudButton>
        )}
        <HudButton onPress={later}>Later</HudButton>
      </div>
    </div>
  );
}

/** One question at a time: first who waits to be let back in, then the offer of the personal link. */
export function CrewPrompts({ shell }: { shell: Shell }): VNode | null {
  const [isLinkPutOff, setLinkPutOff] = useState(false);
  // The role can change during play.
  void shell.view;
  const offer = isLinkPutOff ? null : <LinkPrompt shell={shell} onLater={() => setLinkPutOff(true)} />;
  return shell.session.admission.role === 'guest' ? offer : <RequestPrompt shell={shell} otherwise={offer} />;
}
