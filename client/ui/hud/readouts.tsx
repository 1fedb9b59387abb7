import type { VNode } from 'preact';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import { NO_TILE } from '../../../shared/hex/tile.ts';
import { qualityInUse } from '../../settings.ts';
import type { Shell } from '../shell.ts';

/** The aimed tile's name, its time, and the pick that it needs. */
export function Tooltip({ shell }: { shell: Shell }): VNode | null {
  const { view, game } = shell;
  const { tile, verdict } = game.hands.aim;
  if (tile === NO_TILE || verdict === undefined || view.me.hp === 0 || shell.panel.value !== undefined) return null;
  // It may have broken since the aim was taken.
  if (view.terrain.isOpen(tile)) return null;
  const material = view.terrain.materialAt(tile);
  const at = centreOf(tile);
  const { x, y } = game.stage.project(at);
  const isHard = verdict.ok && verdict.wear > verdict.material.durabilityCost;
  let detail = verdict.ok
    ? `${(verdict.ticks / TICKS_PER_SECOND).toFixed(1)} s${isHard ? ', wears your pick fast' : ''}`
    : verdict.reason.replaceAll('-', ' ');
  if (!verdict.ok && verdict.reason === 'too-hard') detail = `needs ${verdict.needs.name}`;
  // On the far side of the tile from the player, so that it hides neither.
  return (
    <div
      class={verdict.ok ? 'tooltip' : 'tooltip bad'}
      style={{ translate: `${Math.round(x)}px ${Math.round(y + (at.y < view.me.y - 8 ? -76 : 14))}px` }}
    >
      <b>{material?.name ?? 'Bedrock'}</b> {detail}
    </div>
  );
}

export function DebugReadout({ shell }: { shell: Shell }): VNode | null {
  const { game, session } = shell;
  if (!game.isDebugging.value) return null;
  const { status, terrain, me, lanterns, tick, enemies } = shell.view;
  const { chunks } = game.terrain;
  const lines = [
    `frame ${game.timing.frameMs.toFixed(1)} ms, script ${game.timing.scriptMs.toFixed(1)} ms, ${qualityInUse.value}`,
    `${game.stage.renderer.info.render.calls} draw calls, ${enemies.size} enemies`,
    `ping ${session.pingMs} ms, tick ${tick}, ${session.prediction.pending} inputs out, ${session.prediction.corrections} corrections`,
    `${chunks.manifest.chunks.size} chunks, ${chunks.dirtyChunks.length} dirty, ${chunks.stats.rebuilds} rebuilt, ${chunks.stats.patches} patched`,
    `${terrain.generator.zones.zoneAt(me.x, me.y, lanterns)}, ${status.phase}, pressure ${status.pressure}`,
  ];
  return <pre class="debug">{lines.join('\n')}</pre>;
}
