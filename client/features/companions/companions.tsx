import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { COMPANIONS } from '../../../shared/features/companions/state.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import type { Context } from '../../engine/context.ts';
import type { Feature } from '../../engine/feature.ts';
import { HudButton } from '../../engine/hud/hud-button.tsx';
import { sessionState } from '../../engine/session-state.ts';
import { hasCut } from '../cutting/advice.ts';
import { companionCounts, setCompanions } from './calling.ts';

/** The offer waits until the first cut's pay has been seen, and goes away by itself. */
const OFFER_TICKS = { from: ticksIn(3), until: ticksIn(30) };
const [{ name: FIRST }] = COMPANIONS;

/** A browser has one first cut, so the offer is made once. */
const offer = sessionState(() => ({ isOver: signal(hasCut.peek()), cutTick: undefined as number | undefined }));

function isOffered(context: Context): boolean {
  const { session, view } = context;
  const state = offer(session);
  if (state.isOver.value || !hasCut.peek()) return false;
  state.cutTick ??= view.tick;
  const ticks = view.tick - state.cutTick;
  const { called, most } = companionCounts(context);
  const isAlone = view.crew.size === 1 && called === 0 && most > 0;
  return isAlone && view.me.hp > 0 && view.stands.size === 0 && ticks >= OFFER_TICKS.from && ticks < OFFER_TICKS.until;
}

function answer(context: Context, isYes: boolean): void {
  const { session, feed } = context;
  const ping = context.device.value === 'touch' ? 'Tap the map' : context.withKey('Ping', 'ping');
  offer(session).isOver.value = true;
  if (!isYes) feed.say('You can call a companion later, on the Crew screen.');
  else
    setCompanions(context, 1).then(
      () => feed.say(`${ping} where ${FIRST} should dig or guard.`),
      (error: Error) => feed.say(`${error.message} Try again on the Crew screen.`, 'bad'),
    );
}

function OfferCard({ context }: { context: Context }): VNode | null {
  if (!isOffered(context)) return null;
  return (
    <div class="question-card">
      <p>Digging alone? {FIRST}, a clockwork companion, can dig, fight and pick you up.</p>
      <div class="answers">
        <HudButton class="primary" hint={context.promptKey('call')} onPress={() => answer(context, true)}>
          Call {FIRST}
        </HudButton>
        <HudButton hint={context.promptKey('decline')} onPress={() => answer(context, false)}>
          No thanks
        </HudButton>
      </div>
    </div>
  );
}

export const companions: Feature = {
  prompts(context) {
    if (!isOffered(context)) return [];
    return [
      { press: 'yes', name: 'call', run: () => answer(context, true) },
      // A gamepad has no button for No.
      {
        press: context.device.value === 'gamepad' ? 'remove' : 'no',
        name: 'decline',
        run: () => answer(context, false),
      },
    ];
  },
  screen: { question: OfferCard },
};
