import { BLAST_STEPS, BURST_STEPS } from '../../../shared/features/charms/auras.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { centreOf, distance } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { colourOf } from '../../engine/art/colour.ts';
import { FAMILY_LOOKS } from '../../engine/art/families.ts';
import type { Context } from '../../engine/context.ts';
import { ripple } from '../../engine/drawing/ripples.ts';
import type { FeedMessage } from '../../engine/feed.ts';
import { FIRELIGHT } from '../../engine/models/model-kit.ts';
import type { EventOf, Reactions, Wordings } from '../../engine/reactions.ts';
import { TWIST_SOUNDS } from '../twists/sounds.ts';
import { CHARM_SOUNDS } from './sounds.ts';

type CharmEvent = EventOf<'drafted' | 'strengthened'>;

function tellOf({ catalog, me }: GameView, { type, player, name, charm }: CharmEvent): FeedMessage {
  const who = player === me.id ? 'You' : name;
  const text = `${who} ${type === 'drafted' ? 'took' : 'strengthened'} ${catalog.charms.get(charm)?.name ?? charm}.`;
  const isLeftOver = player === me.id && type === 'drafted' && me.worn.length >= catalog.balance.charms.worn;
  return { text: isLeftOver && !me.worn.includes(charm) ? `${text} Swap it in at a lantern.` : text };
}

function sparkle({ session, effects }: Context, { type, player, charm }: CharmEvent): void {
  const mate = session.view.crew.get(player);
  const family = session.view.catalog.charms.get(charm)?.family;
  if (mate === undefined || family === undefined) return;
  const tint = colourOf(FAMILY_LOOKS[family].colour);
  effects.burst(mate, { count: 24, tint, glows: true, size: 5, speed: 110 });
  effects.playAt(mate, CHARM_SOUNDS[type]);
  ripple(session, mate, { colour: tint, radius: 60, seconds: 0.6 });
}

function showWallBurst({ session, effects }: Context, { tile }: EventOf<'wallBurst'>): void {
  const at = centreOf(tile);
  ripple(session, at, { colour: FIRELIGHT, radius: (BURST_STEPS + 0.5) * TILE_SIZE });
  effects.burst(at, { count: 24, tint: FIRELIGHT, glows: true, speed: 170 });
  effects.playAt(at, TWIST_SOUNDS.gasBurst);
}

const POWER_FAMILIES = {
  chainTiles: 'cutter',
  flareBlows: 'keeper',
  wallSlamBlows: 'mason',
  killBurstBlows: 'gloamer',
} as const;

function showPower({ session, effects }: Context, { stat, tiles }: EventOf<'powerStruck'>): void {
  const colour = colourOf(FAMILY_LOOKS[POWER_FAMILIES[stat]].colour);
  const radius = (stat === 'chainTiles' ? 1 : BLAST_STEPS[stat] + 0.5) * TILE_SIZE;
  for (const at of tiles.map(centreOf)) {
    // Rings from a whole crew's charms would be taken for warnings.
    if (distance(at, session.view.me) < radius + TILE_SIZE) ripple(session, at, { colour, radius });
    effects.burst(at, { count: 6, tint: colour, glows: true, speed: 170 });
  }
  effects.playAt(centreOf(tiles[0]), TWIST_SOUNDS.gasBurst);
}

export const charmEvents: Reactions<'drafted' | 'strengthened' | 'wallBurst' | 'powerStruck'> = {
  powerStruck: { line: null, sound: null, effect: showPower },
  wallBurst: { line: null, sound: null, effect: showWallBurst },
  drafted: { line: tellOf, sound: null, effect: sparkle },
  strengthened: { line: tellOf, sound: null, effect: sparkle },
};

export const charmRefusals: Wordings<'charms-full'> = { 'charms-full': 'Take a charm off first.' };
