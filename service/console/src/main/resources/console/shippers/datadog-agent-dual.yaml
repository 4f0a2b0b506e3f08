# /etc/datadog-agent/datadog.yaml
api_key: DATADOG_API_KEY
site: datadoghq.com
logs_enabled: true
logs_config:
  force_use_http: true
  auto_multi_line_detection: true
  additional_endpoints:
    - api_key: MILLRACE_API_KEY
      Host: MILLRACE_HOST
      Port: 8080
      use_ssl: false
      is_reliable: false
