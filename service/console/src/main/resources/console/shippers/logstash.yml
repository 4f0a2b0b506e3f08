# Add to /etc/logstash/logstash.yml
queue.type: persisted
queue.max_bytes: 2gb
