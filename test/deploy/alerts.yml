# For promtool: every alert fires for a server in trouble, and none for a sound one.
rule_files: [../../deploy/prometheus/alerts.yml]

tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="deepwick",instance="sound"}', values: 1+0x60 }
      - { series: 'up{job="deepwick",instance="troubled"}', values: 0+0x60 }
      - { series: 'deepwick_save_lag_seconds{instance="sound"}', values: 0.1+0x60 }
      - { series: 'deepwick_save_lag_seconds{instance="troubled"}', values: 0+60x60 }
      - { series: 'deepwick_worlds_faulted{instance="sound"}', values: 0+0x60 }
      - { series: 'deepwick_worlds_faulted{instance="troubled"}', values: 1+0x60 }
      - { series: 'deepwick_backup_failures_total{instance="sound"}', values: 3+0x60 }
      - { series: 'deepwick_backup_failures_total{instance="troubled"}', values: 0+1x60 }
      - { series: 'deepwick_backup_interval_seconds{instance="sound"}', values: 900+0x60 }
      - { series: 'deepwick_backup_interval_seconds{instance="troubled"}', values: 900+0x60 }
      - { series: 'deepwick_backup_age_seconds{instance="sound"}', values: 950+0x60 }
      - { series: 'deepwick_backup_age_seconds{instance="troubled"}', values: 3000+60x60 }
      - { series: 'deepwick_tick_seconds_bucket{le="0.01",instance="sound"}', values: 0+1000x60 }
      - { series: 'deepwick_tick_seconds_bucket{le="0.01",instance="troubled"}', values: 0+900x60 }
      - { series: 'deepwick_tick_seconds_bucket{le="0.1",instance="sound"}', values: 0+1000x60 }
      - { series: 'deepwick_tick_seconds_bucket{le="0.1",instance="troubled"}', values: 0+1000x60 }
      - { series: 'deepwick_tick_seconds_bucket{le="+Inf",instance="sound"}', values: 0+1000x60 }
      - { series: 'deepwick_tick_seconds_bucket{le="+Inf",instance="troubled"}', values: 0+1000x60 }
      - { series: 'deepwick_player_round_trip_seconds_bucket{le="0.2",instance="sound"}', values: 0+80x60 }
      - { series: 'deepwick_player_round_trip_seconds_bucket{le="0.2",instance="troubled"}', values: 0+10x60 }
      - { series: 'deepwick_player_round_trip_seconds_bucket{le="0.5",instance="sound"}', values: 0+100x60 }
      - { series: 'deepwick_player_round_trip_seconds_bucket{le="0.5",instance="troubled"}', values: 0+100x60 }
      - { series: 'deepwick_player_round_trip_seconds_bucket{le="+Inf",instance="sound"}', values: 0+100x60 }
      - { series: 'deepwick_player_round_trip_seconds_bucket{le="+Inf",instance="troubled"}', values: 0+100x60 }
      - { series: 'deepwick_players{instance="sound"}', values: 150+0x60 }
      - { series: 'deepwick_players{instance="troubled"}', values: 900+0x60 }
      - { series: 'deepwick_max_players{instance="sound"}', values: 1000+0x60 }
      - { series: 'deepwick_max_players{instance="troubled"}', values: 1000+0x60 }
      - { series: 'deepwick_stored_worlds{instance="sound"}', values: 30+0x60 }
      - { series: 'deepwick_stored_worlds{instance="troubled"}', values: 170+0x60 }
      - { series: 'deepwick_max_worlds{instance="sound"}', values: 200+0x60 }
      - { series: 'deepwick_max_worlds{instance="troubled"}', values: 200+0x60 }
      - { series: 'deepwick_refusals_total{reason="server-full",instance="sound"}', values: 5+0x60 }
      - { series: 'deepwick_refusals_total{reason="server-full",instance="troubled"}', values: 0+10x60 }
    promql_expr_test:
      - expr: count by (instance) (count by (instance, alertname) (ALERTS{alertstate="firing"}))
        eval_time: 50m
        exp_samples:
          - { labels: '{instance="troubled"}', value: 10 }
