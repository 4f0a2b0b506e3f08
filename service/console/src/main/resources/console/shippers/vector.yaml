# /etc/vector/vector.yaml. From 0.57 on, set VECTOR_DANGEROUSLY_ALLOW_ENV_VAR_INTERPOLATION=true.
data_dir: /var/lib/vector
sources:
  files:
    type: file
    include: [/var/log/shop/*.log]
    max_line_bytes: 1000000
    multiline:
      mode: continue_through
      start_pattern: '^\S'
      condition_pattern: '^(\s|Caused by: |(\w+\.)+\w*(Exception|Error)\b)'
      timeout_ms: 1000
transforms:
  named:
    type: remap
    inputs: [files]
    source: |
      .service = "shop"
      .ddsource = "java"
sinks:
  millrace:
    type: datadog_logs
    inputs: [named]
    endpoint: http://MILLRACE_HOST:8080
    default_api_key: ${MILLRACE_API_KEY}
    buffer: {type: disk, max_size: 2147483648, when_full: block}
