# /etc/vector/vector.yaml. From 0.57 on, set VECTOR_DANGEROUSLY_ALLOW_ENV_VAR_INTERPOLATION=true.
data_dir: /var/lib/vector
sources:
  agents:
    type: datadog_agent
    address: 0.0.0.0:8282
    store_api_key: false # Otherwise both sinks would send the Agent's key.
sinks:
  datadog:
    type: datadog_logs
    inputs: [agents]
    site: datadoghq.com
    default_api_key: ${DATADOG_API_KEY}
    buffer: {type: disk, max_size: 2147483648, when_full: block}
  millrace:
    type: datadog_logs
    inputs: [agents]
    endpoint: http://MILLRACE_HOST:8080
    default_api_key: ${MILLRACE_API_KEY}
    buffer: {type: disk, max_size: 2147483648, when_full: drop_newest}
