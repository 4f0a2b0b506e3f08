# /etc/otelcol-contrib/config.yaml
extensions:
  file_storage:
    directory: /var/lib/otelcol/queue
    create_directory: true
receivers:
  filelog:
    include: [/var/log/pods/*/*/*.log]
    exclude: [/var/log/pods/*/opentelemetry-collector/*.log]
    start_at: beginning
    include_file_path: true
    storage: file_storage
    retry_on_failure: {enabled: true, max_elapsed_time: 0}
    operators:
      - type: container
      - type: recombine
        combine_field: body
        source_identifier: attributes["log.file.path"]
        is_first_entry: 'not (body matches "^(\\s|Caused by: |(\\w+\\.)+\\w*(Exception|Error)\\b)")'
        force_flush_period: 1s
processors:
  k8sattributes:
    filter: {node_from_env_var: NODE_NAME}
    pod_association:
      - sources: [{from: resource_attribute, name: k8s.pod.uid}]
    extract:
      metadata: [k8s.node.name, k8s.deployment.name, container.image.name, container.image.tag]
exporters:
  otlphttp:
    endpoint: http://MILLRACE_HOST:8080
    headers:
      dd-api-key: ${env:MILLRACE_API_KEY}
    retry_on_failure:
      max_elapsed_time: 0
    sending_queue:
      storage: file_storage
      block_on_overflow: true
service:
  extensions: [file_storage]
  pipelines:
    logs:
      receivers: [filelog]
      processors: [k8sattributes]
      exporters: [otlphttp]
