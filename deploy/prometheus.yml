global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  # Every API process gives the figures of the whole installation, so scrape one address.
  - job_name: ecluse
    authorization:
      credentials_file: /keys/metrics
    static_configs:
      - targets: ["api:8000"]
