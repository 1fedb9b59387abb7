import { matchMaker } from '@colyseus/core';
import type { Metrics } from '../../metrics.ts';
import type { Ticker } from '../../runner/ticker.ts';
import { countWorlds } from '../../store/creation.ts';
import type { Store } from '../../store/database.ts';
import type { ServerContext } from './status.ts';

function watchBackups(metrics: Metrics, { backupHealth: health }: Store): void {
  metrics.counter('deepwick_backup_failures_total', 'Backups that could not be made', () => health.failures);
  metrics.gauge(
    'deepwick_backup_age_seconds',
    'The age of the oldest last backup of a world that has changed since',
    () => (health.behindSinceMs === undefined ? 0 : (Date.now() - health.behindSinceMs) / 1000),
  );
  metrics.gauge(
    'deepwick_last_backup_timestamp_seconds',
    'When any world was last backed up',
    () => (health.lastMadeAtMs ?? 0) / 1000,
  );
}

/** Adds the figures that are read from a running server when `/metrics` is asked for. */
export function watchServer(
  metrics: Metrics,
  { store, config, directory, release }: ServerContext,
  ticker: Ticker,
): void {
  metrics.info('deepwick_build_info', 'The version and the build', { ...release });
  metrics.gauge('deepwick_max_players', 'The value of --max-players', () => config.maxPlayers);
  metrics.gauge('deepwick_max_worlds', 'The value of --max-worlds', () => config.maxWorlds);
  metrics.slowGauge('deepwick_stored_worlds', 'Worlds that count against --max-worlds', () => countWorlds(store));
  metrics.gauge('deepwick_backup_interval_seconds', 'The value of --backup-minutes', () => config.backupMinutes * 60);
  metrics.gauge('deepwick_players', 'Players connected', () =>
    [...directory.worlds].reduce((sum, { connections }) => sum + connections.size, 0),
  );
  metrics.gauge('deepwick_waiting_inputs', "Players' inputs that have come and are yet to be run", () =>
    [...directory.worlds]
      .flatMap(({ connections }) => [...connections.all()])
      .reduce((sum, { inbox }) => sum + inbox.queuedInputs, 0),
  );
  metrics.gauge('deepwick_worlds', 'Worlds loaded', () => directory.worlds.size);
  metrics.gauge(
    'deepwick_worlds_faulted',
    'Worlds stopped because their ticks kept failing',
    () => directory.faults.stoppedWorlds,
  );
  metrics.gauge('deepwick_rooms', 'Rooms that Colyseus holds', () => matchMaker.stats.local.roomCount);
  metrics.gauge('deepwick_game_timers', 'Timers that run ticks', () => ticker.timers);
  metrics.gauge('deepwick_save_lag_seconds', 'The longest that a save has now been waiting for the database', () =>
    Math.max(0, ...[...directory.worlds].map(({ runner }) => runner.saver.lagMs / 1000)),
  );
  watchBackups(metrics, store);
}
