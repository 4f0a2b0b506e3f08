# /etc/filebeat/filebeat.yml
filebeat.inputs:
  - type: filestream
    id: shop
    paths: [/var/log/shop/*.log]
    parsers:
      - multiline:
          type: pattern
          pattern: '^(\s|Caused by: |(\w+\.)+\w*(Exception|Error)\b)'
          match: after
          max_lines: 5000
    fields_under_root: true
    fields: {ddsource: java, service.name: shop}
queue.disk.max_size: 2GB
setup.ilm.enabled: false
setup.template.enabled: false
output.elasticsearch:
  hosts: ["http://MILLRACE_HOST:8080/elasticsearch"]
  username: filebeat
  password: ${MILLRACE_API_KEY}
  allow_older_versions: true
