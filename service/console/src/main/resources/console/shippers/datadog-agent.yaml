# /etc/datadog-agent/datadog.yaml
api_key: DATADOG_API_KEY # For all but logs. Without an account, any text will do.
logs_enabled: true
logs_config:
  api_key: MILLRACE_API_KEY
  logs_dd_url: MILLRACE_HOST:8080
  logs_no_ssl: true
  force_use_http: true
  auto_multi_line_detection: true
  close_timeout: 3600
