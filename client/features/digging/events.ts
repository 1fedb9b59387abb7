import { itemName } from '../../../shared/content/catalog.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import { colourOf } from '../../engine/art/colour.ts';
import { SOUNDS } from '../../engine/audio/sounds.ts';
import { play } from '../../engine/audio/synth.ts';
import type { Context } from '../../engine/context.ts';
import type { EventOf, Reactions } from '../../engine/reactions.ts';
import { sessionState } from '../../engine/session-state.ts';
import { ringBell } from '../cutting/events.ts';
import { SWING_SECONDS } from '../diggers/diggers.ts';
import { hasDug } from './advice.ts';
import { CRUMBLE, STRIKES } from './sounds.ts';

/** The player's own digging strikes on every tick, and is shown once for each swing of their figure. */
const lastOwnBlow = sessionState(() => ({ atMs: 0 }));

function showBlow(
  { session, effects }: Context,
  { type, tile, material: index, own }: EventOf<'tileStruck' | 'tileBroken'>,
): void {
  const material = session.view.terrain.materials[index];
  const isBroken = type === 'tileBroken';
  const isSameSwing = own && performance.now() - lastOwnBlow(session).atMs < SWING_SECONDS * 1000;
  if (material === undefined || (isSameSwing && !isBroken)) return;
  const at = centreOf(tile);
  const tint = colourOf(material.colour);
  effects.burst(at, isBroken ? { count: 13, tint, size: 9, speed: 95 } : { count: 4, tint });
  if (material.kind === 'ore' || material.kind === 'chest')
    effects.burst(at, { count: isBroken ? 8 : 2, tint: 0xfff0b0, glows: true, size: 3.5, speed: 130 });
  effects.playAt(at, isBroken ? [...STRIKES[material.sound], ...CRUMBLE] : STRIKES[material.sound]);
  if (!own) return;
  lastOwnBlow(session).atMs = performance.now();
  effects.shake(isBroken ? 2.2 : 0.8);
}

export const diggingEvents: Reactions<'tileStruck' | 'tileBroken' | 'mined' | 'pickWornOut'> = {
  tileStruck: { line: null, sound: null, effect: showBlow },
  tileBroken: {
    line: null,
    sound: null,
    effect(context, cue) {
      showBlow(context, cue);
      ringBell(context, cue.tile);
    },
  },
  mined: {
    line: null,
    sound: null,
    effect({ effects }, { tile, items, special, isStashed }) {
      hasDug.value = true;
      const { hasOre } = effects.showGain(centreOf(tile), items, special && `${special}!`, isStashed);
      if (special !== undefined) play(SOUNDS.find, 1, 0, 0);
      else if (hasOre) play(SOUNDS.ore, 1, 0, 0.02);
    },
  },
  pickWornOut: {
    line: ({ catalog }, { tool }) => ({
      text: `Your ${itemName(catalog, tool)} is worn out. Repair it, or let it mend by a flame.`,
      tone: 'bad',
    }),
    sound: SOUNDS.loss,
    effect: null,
  },
};
