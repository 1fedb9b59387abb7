import type { DigVerdict } from '../../../shared/features/digging/dig-rules.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import { TROUBLE_COLOUR } from '../../engine/art/colour.ts';
import type { Feature } from '../../engine/feature.ts';
import { rimFollowerOf } from '../cutting/rim-follower.ts';

function describeVerdict(verdict: DigVerdict): string {
  if (!verdict.ok)
    return verdict.reason === 'too-hard' ? `needs ${verdict.needs.name}` : verdict.reason.replaceAll('-', ' ');
  const isOverreach = verdict.wear > verdict.material.durabilityCost;
  return `${(verdict.ticks / TICKS_PER_SECOND).toFixed(1)} s${isOverreach ? ', wears your pick fast' : ''}`;
}

export const digging: Feature = {
  /** The aimed tile's name, and its time or the pick that it needs. */
  markers({ view: { terrain, me }, session, aim, panel }) {
    const { tile, verdict } = aim;
    // The tile may have broken since the aim was taken.
    if (verdict === undefined || terrain.isOpen(tile) || me.hp === 0 || panel.value !== undefined) return [];
    // A ring has a label of its own, which says more.
    const { ring } = rimFollowerOf(session).guide;
    if (terrain.loose.has(tile) || ring?.piece.has(tile) || ring?.toDig.has(tile)) return [];
    const at = centreOf(tile);
    const text = `${terrain.materialAt(tile)?.name ?? 'Bedrock'} ${describeVerdict(verdict)}`;
    // On the far side of the tile from the player, so that it hides neither.
    const height = at.y < me.y - 8 ? 62 : -28;
    return [{ key: 'tooltip', at, height, text, colour: verdict.ok ? '#f3e9d8' : TROUBLE_COLOUR, style: 'tooltip' }];
  },
};
