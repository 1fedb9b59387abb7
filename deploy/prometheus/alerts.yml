groups:
  - name: deepwick
    rules:
      - alert: DeepwickDown
        expr: up{job="deepwick"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The server does not answer.

      - alert: DeepwickSavesFailing
        expr: deepwick_save_lag_seconds > 10
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: A world cannot be saved. Look at the disk or the database.

      - alert: DeepwickWorldFaulted
        expr: deepwick_worlds_faulted > 0
        labels: { severity: critical }
        annotations:
          summary: A world has stopped on a fault. The log names it, and its owner can roll it back.

      - alert: DeepwickBackupsFailing
        expr: increase(deepwick_backup_failures_total[1h]) > 0
        labels: { severity: warning }
        annotations:
          summary: A backup could not be made in the last hour.

      - alert: DeepwickBackupsLate
        expr: deepwick_backup_age_seconds > (deepwick_backup_interval_seconds > 0) * 3
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: A world that changed has gone three intervals without a backup.

      - alert: DeepwickTicksSlow
        expr: histogram_quantile(0.99, sum by (instance, le) (rate(deepwick_tick_seconds_bucket[5m]))) > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: One tick in a hundred takes longer than the 50 ms between two. The server is short of CPU.

      - alert: DeepwickPlayersLagging
        expr: histogram_quantile(0.5, sum by (instance, le) (rate(deepwick_player_round_trip_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Half of the round trips to players take over 250 ms.

      - alert: DeepwickNearMaxPlayers
        expr: deepwick_players / deepwick_max_players > 0.8
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Over 80% of --max-players are online.

      - alert: DeepwickNearMaxWorlds
        expr: deepwick_stored_worlds / deepwick_max_worlds > 0.8
        labels: { severity: warning }
        annotations:
          summary: Over 80% of --max-worlds are stored.

      - alert: DeepwickTurningPlayersAway
        expr: increase(deepwick_refusals_total{reason=~"server-full|too-many-worlds|too-many-connections|too-fast"}[10m]) > 20
        labels: { severity: warning }
        annotations:
          summary: Callers are being refused at a limit. Behind a proxy, check --trust-proxy.
