# Start the server with --metrics-token, which allows nothing but to read the metrics.
rule_files: [alerts.yml]

scrape_configs:
  - job_name: deepwick
    scrape_interval: 15s
    authorization:
      credentials: YOUR-METRICS-TOKEN
    static_configs:
      # Each process of a cluster, and not its proxy.
      - targets: ["127.0.0.1:2567"]
