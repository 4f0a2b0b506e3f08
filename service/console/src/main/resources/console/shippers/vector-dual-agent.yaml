# Add to /etc/datadog-agent/datadog.yaml
observability_pipelines_worker:
  logs:
    enabled: true
    url: http://VECTOR_HOST:8282
