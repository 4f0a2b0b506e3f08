# /etc/vector/vector.yaml. From 0.57 on, set VECTOR_DANGEROUSLY_ALLOW_ENV_VAR_INTERPOLATION=true.
data_dir: /var/lib/vector
sources:
  pods:
    type: kubernetes_logs
    auto_partial_merge: true
transforms:
  joined:
    type: reduce
    inputs: [pods]
    group_by: [file, stream]
    starts_when: |
      !match(string!(.message), r'^(\s|Caused by: |(\w+\.)+\w*(Exception|Error)\b)')
    merge_strategies: {message: concat_newline}
    expire_after_ms: 1000
    max_events: 1000
sinks:
  millrace:
    type: datadog_logs
    inputs: [joined]
    endpoint: http://MILLRACE_HOST:8080
    default_api_key: ${MILLRACE_API_KEY}
    buffer: {type: disk, max_size: 2147483648, when_full: block}
