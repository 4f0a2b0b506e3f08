# /etc/filebeat.yml
filebeat.inputs:
  - type: filestream
    id: pods
    paths: [/var/log/containers/*.log]
    prospector.scanner.symlinks: true
    parsers:
      - container: {stream: all, format: auto}
      - multiline:
          type: pattern
          pattern: '^(\s|Caused by: |(\w+\.)+\w*(Exception|Error)\b)'
          match: after
          max_lines: 5000
processors:
  - add_kubernetes_metadata:
      host: ${NODE_NAME}
      matchers:
        - logs_path: {logs_path: /var/log/containers/}
queue.disk.max_size: 2GB
setup.ilm.enabled: false
setup.template.enabled: false
output.elasticsearch:
  hosts: ["http://MILLRACE_HOST:8080/elasticsearch"]
  username: filebeat
  password: ${MILLRACE_API_KEY}
  allow_older_versions: true
