# Scrapes the shards that swarm.sbatch has started. Keep it in the folder from which the job is submitted:
#   mkdir -p targets && prometheus --config.file=prometheus.yml --storage.tsdb.path=data --web.listen-address=localhost:9090
global:
  scrape_interval: 5s
scrape_configs:
  - job_name: swarm
    file_sd_configs:
      - files: [targets/*.json]
        # A folder that is shared over a network tells of no changes, so it is read again this often.
        refresh_interval: 5s
