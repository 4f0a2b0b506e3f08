# /etc/promtail/config.yml. Run with -config.expand-env=true, and export HOSTNAME.
server: {disable: true}
positions: {filename: /var/lib/promtail/positions.yaml}
scrape_configs:
  - job_name: shop
    static_configs:
      - targets: [localhost]
        labels:
          __path__: /var/log/shop/*.log
          service: shop
          source: java
          host: ${HOSTNAME}
    pipeline_stages:
      - multiline:
          firstline: '^[0-9]{4}-[0-9]{2}-[0-9]{2}'
          max_lines: 1000
clients:
  - url: http://MILLRACE_HOST:8080/loki/api/v1/push
    bearer_token: ${MILLRACE_API_KEY}
    backoff_config: {max_period: 30s, max_retries: 0}
