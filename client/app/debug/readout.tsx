import type { VNode } from 'preact';
import { qualityInUse } from '../../engine/settings.ts';
import type { Shell } from '../shell.ts';

export function DebugReadout({ shell }: { shell: Shell }): VNode | null {
  const { game, session } = shell;
  if (!game.isDebugging.value) return null;
  const { status, terrain, me, lanterns, tick, enemies } = shell.view;
  const { chunks } = game.terrain;
  const lines = [
    `frame ${game.timing.frameMs.toFixed(1)} ms, script ${game.timing.scriptMs.toFixed(1)} ms, ${qualityInUse.value}`,
    `${game.viewport.renderer.info.render.calls} draw calls, ${enemies.size} enemies`,
    `ping ${session.pingMs} ms, tick ${tick}, ${session.prediction.pending} inputs out, ${session.prediction.corrections} corrections`,
    `${chunks.manifest.chunks.size} chunks, ${chunks.dirtyChunks.length} dirty, ${chunks.stats.rebuilds} rebuilt, ${chunks.stats.patches} patched`,
    `${terrain.generator.zones.zoneAt(me.x, me.y, lanterns)}, ${status.phase}, pressure ${status.pressure}`,
  ];
  return <pre class="debug">{lines.join('\n')}</pre>;
}
