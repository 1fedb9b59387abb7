import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Charm } from '../../../shared/features/charms/content.ts';
import { type Draft, draftOnOffer } from '../../../shared/features/charms/draft.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { play } from '../../engine/audio/synth.ts';
import type { Context } from '../../engine/context.ts';
import { HudButton } from '../../engine/hud/hud-button.tsx';
import type { Prompt } from '../../engine/prompts.ts';
import { sessionState } from '../../engine/session-state.ts';
import { CharmIcon, CharmText, setNote } from './charm-text.tsx';
import { CHARM_SOUNDS } from './sounds.ts';

/** The charm that the player has pointed out, and the lanterns that were lit when they last put the draft off. */
const choice = sessionState(() => ({ charm: signal(''), putOffAt: signal(0) }));

const litCount = ({ session }: Context): number =>
  Array.from(session.view.lanterns).filter((state) => state === Lantern.lit).length;

/** The draft to show on the HUD. It is hidden during a stand or a vote, and waits in the Charms panel once it is put off. */
function shownDraft(context: Context): Draft | undefined {
  const { view } = context.session;
  const isWanted = context.dialog === undefined && view.stands.size === 0 && view.status.vote === null;
  return isWanted && choice(context.session).putOffAt.value !== litCount(context)
    ? draftOnOffer(view, view.me)
    : undefined;
}

function chosenOf({ session }: Context, { charms }: Draft): Charm | undefined {
  return charms.find(({ id }) => id === choice(session).charm.value);
}

/** A charm is pointed out and then taken, so that no stray press in a fight takes one. */
export function draftPrompts(context: Context): Prompt[] {
  const draft = shownDraft(context);
  if (draft === undefined) return [];
  const chosen = chosenOf(context, draft);
  const next = draft.charms[(chosen === undefined ? 0 : draft.charms.indexOf(chosen) + 1) % draft.charms.length];
  const prompts: Prompt[] = [
    { press: 'collect', name: 'next charm', run: () => choose(context, next.id) },
    // A gamepad has no button for No.
    { press: context.device.value === 'gamepad' ? 'remove' : 'no', name: 'charm later', run: () => putOff(context) },
  ];
  if (chosen !== undefined) prompts.push({ press: 'yes', run: () => take(context, chosen) });
  return prompts;
}

function choose({ session }: Context, id: string): void {
  choice(session).charm.value = id;
}

function putOff(context: Context): void {
  choice(context.session).putOffAt.value = litCount(context);
}

function take(context: Context, { id }: Charm): void {
  choose(context, '');
  context.act({ type: 'draft', charm: id });
}

export function DraftCard({ context }: { context: Context }): VNode | null {
  void context.view;
  const draft = shownDraft(context);
  useEffect(() => void (draft && play(CHARM_SOUNDS.offered)), [draft?.hub]);
  if (draft === undefined) return null;
  const chosen = chosenOf(context, draft);
  // While another prompt has the key, the Charms panel is the way to choose.
  const key = context.promptKey('next charm') || context.key('charms');
  return (
    <div class="question-card draft">
      <p class={chosen ? 'ask answered' : 'ask'}>
        <b>Choose a charm</b> {key && <kbd>{key}</kbd>}
      </p>
      <div class="offers">
        {draft.charms.map((charm) => (
          <HudButton
            key={charm.id}
            label={charm.name}
            isOn={charm === chosen}
            onPress={() => choose(context, charm.id)}
          >
            <CharmIcon charm={charm} />
            <CharmText charm={charm} note={setNote(context.view, charm)} />
          </HudButton>
        ))}
      </div>
      {chosen && <CharmText charm={chosen} note={setNote(context.view, chosen)} />}
      <div class="answers">
        {chosen && (
          <HudButton class="primary" hint={context.key('yes')} onPress={() => take(context, chosen)}>
            Take
          </HudButton>
        )}
        <HudButton hint={context.promptKey('charm later')} onPress={() => putOff(context)}>
          Later
        </HudButton>
      </div>
    </div>
  );
}
