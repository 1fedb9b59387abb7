import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Charm } from '../../../shared/features/charms/content.ts';
import { type Draft, draftOnOffer } from '../../../shared/features/charms/draft.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import type { Shell } from '../../app/shell.ts';
import { play } from '../../engine/audio/synth.ts';
import { HudButton } from '../../engine/hud/hud-button.tsx';
import type { Prompt } from '../../engine/prompts.ts';
import { sessionState } from '../../engine/session-state.ts';
import { CharmIcon, CharmText } from './charm-text.tsx';
import { CHARM_SOUNDS } from './sounds.ts';

/** The charm that the player has pointed out, and the lanterns that were lit when they last put the draft off. */
const choice = sessionState(() => ({ charm: signal(''), putOffAt: signal(0) }));

const litCount = ({ session }: Shell): number =>
  Array.from(session.view.lanterns).filter((state) => state === Lantern.lit).length;

/** It keeps out of the way of a stand, and waits in the Charms panel once it is put off. */
function shownDraft(shell: Shell): Draft | undefined {
  const { view } = shell.session;
  const isWanted = shell.dialog === undefined && view.stands.size === 0;
  return isWanted && choice(shell.session).putOffAt.value !== litCount(shell) ? draftOnOffer(view, view.me) : undefined;
}

function chosenOf({ session }: Shell, { charms }: Draft): Charm | undefined {
  return charms.find(({ id }) => id === choice(session).charm.value);
}

/** A charm is pointed out and then taken, so that no stray press in a fight takes one. */
export function draftPrompts(shell: Shell): Prompt[] {
  const draft = shownDraft(shell);
  if (draft === undefined) return [];
  const chosen = chosenOf(shell, draft);
  const next = draft.charms[(chosen === undefined ? 0 : draft.charms.indexOf(chosen) + 1) % draft.charms.length];
  const prompts: Prompt[] = [{ command: 'collect', run: () => choose(shell, next.id) }];
  if (chosen !== undefined) prompts.push({ command: 'yes', run: () => take(shell, chosen) });
  return prompts;
}

function choose({ session }: Shell, id: string): void {
  choice(session).charm.value = id;
}

function putOff(shell: Shell): void {
  choice(shell.session).putOffAt.value = litCount(shell);
}

function take(shell: Shell, { id }: Charm): void {
  choose(shell, '');
  shell.act({ type: 'draft', charm: id });
}

export function DraftCard({ shell }: { shell: Shell }): VNode | null {
  void shell.view;
  const draft = shownDraft(shell);
  useEffect(() => void (draft && play(CHARM_SOUNDS.offered)), [draft?.hub]);
  if (draft === undefined) return null;
  const chosen = chosenOf(shell, draft);
  return (
    <div class="question-card draft">
      <p class={chosen ? 'ask answered' : 'ask'}>
        <b>Choose a charm</b> {shell.key('collect') && <kbd>{shell.key('collect')}</kbd>}
      </p>
      <div class="offers">
        {draft.charms.map((charm) => (
          <HudButton key={charm.id} label={charm.name} isOn={charm === chosen} onPress={() => choose(shell, charm.id)}>
            <CharmIcon charm={charm} />
            <CharmText charm={charm} />
          </HudButton>
        ))}
      </div>
      {chosen && <CharmText charm={chosen} />}
      <div class="answers">
        {chosen && (
          <HudButton class="primary" hint={shell.key('yes')} onPress={() => take(shell, chosen)}>
            Take
          </HudButton>
        )}
        <HudButton onPress={() => putOff(shell)}>Later</HudButton>
      </div>
    </div>
  );
}
