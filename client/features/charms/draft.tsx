// The HUD's card and keys for a draft: choosing one charm out of a few, after a stand is won.

import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { draftOnOffer } from '../../../shared/features/charms/draft.ts';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import { charmSets } from '../../../shared/features/welcome/charm-sets.ts';
import { lanternsLit } from '../../../shared/features/welcome/progress.ts';
import type { GameView } from '../../../shared/game/view.ts';
import type { Action } from '../../../shared/protocol/actions.ts';
import { FAMILY_LOOKS } from '../../engine/art/families.ts';
import { play } from '../../engine/audio/synth.ts';
import type { Context } from '../../engine/context.ts';
import { HudButton } from '../../engine/hud/hud-button.tsx';
import type { Prompt } from '../../engine/prompts.ts';
import { sessionState } from '../../engine/session-state.ts';
import { Icon } from '../../engine/ui/widgets.tsx';
import { CharmIcon, CharmSetText, CharmText, setNote } from './charm-text.tsx';
import { CHARM_SOUNDS } from './sounds.ts';

/** The id of the selected charm, and how many lanterns were lit when the player last chose "Later". */
const choice = sessionState(() => ({ charm: signal(''), putOffAt: signal(0) }));

/** One choice in a draft: a charm or, for a player who missed several drafts, a set of them. */
interface Offer {
  id: string;
  name: string;
  icon: VNode;
  text: VNode;
  action: Action;
}

interface ShownDraft {
  /** Identifies the draft, so that its sound plays once: its hub, or `sets`. */
  key: number | 'sets';
  ask: string;
  offers: Offer[];
}

function draftFor(view: GameView): ShownDraft | undefined {
  const sets = charmSets(view, view.me).map((set): Offer => {
    const { name, shape, colour } = FAMILY_LOOKS[set.family];
    const action = { type: 'takeCharmSet', family: set.family } as const;
    const text = <CharmSetText view={view} set={set} />;
    return { id: set.family, name: `${name} set`, icon: <Icon shape={shape} colour={colour} />, text, action };
  });
  if (sets.length > 0) return { key: 'sets', ask: 'Choose your charms', offers: sets };
  const draft = draftOnOffer(view, view.me);
  if (draft === undefined) return undefined;
  const offers = draft.charms.map((charm): Offer => {
    const { id, name } = charm;
    const text = <CharmText charm={charm} note={setNote(view, charm)} />;
    return { id, name, icon: <CharmIcon charm={charm} />, text, action: { type: 'draft', charm: id } };
  });
  return { key: draft.hub, ask: 'Choose a charm', offers };
}

/** The draft to show on the HUD, which is only at camp or by a lit lantern. Otherwise it waits in the Charms panel. */
function shownDraft(context: Context): ShownDraft | undefined {
  const { view } = context.session;
  const isQuiet = view.stands.size === 0 && view.status.vote === null && havenAt(view, view.me) !== undefined;
  const isWanted = context.dialog === undefined && isQuiet && view.status.wonAtTick === 0;
  return isWanted && choice(context.session).putOffAt.value !== lanternsLit(context.session.view)
    ? draftFor(view)
    : undefined;
}

function chosenOf({ session }: Context, { offers }: ShownDraft): Offer | undefined {
  return offers.find(({ id }) => id === choice(session).charm.value);
}

/** The draft's keys. A charm is first selected and then confirmed, so that no stray press in a fight takes one. */
export function draftPrompts(context: Context): Prompt[] {
  const draft = shownDraft(context);
  if (draft === undefined) return [];
  const chosen = chosenOf(context, draft);
  const next = draft.offers[(chosen === undefined ? 0 : draft.offers.indexOf(chosen) + 1) % draft.offers.length];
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
  choice(context.session).putOffAt.value = lanternsLit(context.session.view);
}

function take(context: Context, { action }: Offer): void {
  choose(context, '');
  context.act(action);
}

export function DraftCard({ context }: { context: Context }): VNode | null {
  void context.view; // Reading the view subscribes this component to its updates.
  const draft = shownDraft(context);
  useEffect(() => void (draft && play(CHARM_SOUNDS.offered)), [draft?.key]);
  if (draft === undefined) return null;
  const chosen = chosenOf(context, draft);
  // While another prompt has the key, the Charms panel is the way to choose.
  const key = context.promptKey('next charm') || context.key('charms');
  return (
    <div class="question-card draft">
      <p class={chosen ? 'ask answered' : 'ask'}>
        <b>{draft.ask}</b> {key && <kbd>{key}</kbd>}
      </p>
      <div class="offers">
        {draft.offers.map((offer) => (
          <HudButton
            key={offer.id}
            label={offer.name}
            isOn={offer === chosen}
            onPress={() => choose(context, offer.id)}
          >
            {offer.icon}
            {offer.text}
          </HudButton>
        ))}
      </div>
      {chosen?.text}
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
