name: Syslog
is_enabled: true
filter:
  query: source:syslog
integration:
  group: Systems
  sources: [syslog]
  formats:
    - RFC 3164 and RFC 5424, with or without a priority or an octet count
    - Files of rsyslog, syslog-ng, BusyBox, OpenWrt and macOS
    - 'Output of journalctl: `short` and its variants, and `json`'
    - Cisco IOS, ASA and FTD
    - Lines of known programs, which go on to their own pipelines
  multiline:
    continuation: \t| {4}
processors:
  - type: lookup-processor
    name: Find the program's source
    is_enabled: true
    source: syslog.appname
    target: syslog.source
    lookup_table:
      - nginx,nginx
      - haproxy,haproxy
      - sshd,sshd
      - sshd-session,sshd
      - sshd-auth,sshd
      - postfix,postfix
      - postgres,postgresql
      - postgresql,postgresql
      - pgbouncer,pgbouncer
      - mysqld,mysql
      - mariadbd,mysql
      - redis,redis
      - redis-server,redis
      - redis-sentinel,redis
      - valkey-server,redis
      - mongod,mongodb
      - mongos,mongodb
      - dockerd,docker
      - containerd,docker
      - httpd,apache
      - apache2,apache
      - lighttpd,lighttpd
      - squid,squid
      - traefik,traefik
      - envoy,envoy
      - kong,kong
      - gunicorn,gunicorn
      - etcd,etcd
      - coredns,coredns
      - kube-scheduler,kube_scheduler
      - rabbitmq-server,rabbitmq
      - elasticsearch,elasticsearch
      - opensearch,elasticsearch
  - type: category-processor
    name: Find the daemons of Postfix
    is_enabled: true
    target: syslog.source
    categories:
      - name: postfix
        filter:
          query: '@syslog.appname:postfix*/*'
  - type: source-remapper
    name: Hand the line to that source
    is_enabled: true
    sources: [syslog.source]
  - type: exclude-attribute
    is_enabled: true
    attribute_to_exclude: syslog.source
  - type: pipeline
    name: Levels in the text of other programs
    is_enabled: true
    filter:
      query: source:syslog @syslog.timestamp:* -@syslog.severity:* -@level:*
    processors:
      - type: grok-parser
        name: Find a level
        is_enabled: true
        source: message
        ignore_header: true
        grok:
          match_rules: |
            level (?:[<\[]%{regex("(?i:error|warn(?:ing)?|info|debug)"):level}[>\]]|%{regex("(?i:error|warning|fatal)"):level}:|time="[^"]*+" level=%{regex("[a-z]++"):level}) .*
            no_level .*
  - type: pipeline
    name: Lines without a date or a priority
    is_enabled: true
    filter:
      query: source:syslog -@syslog.timestamp:* -@syslog.severity:* -@level:*
    processors:
      - type: grok-parser
        name: Find a level or a marker of the journal
        is_enabled: true
        source: message
        ignore_header: true
        grok:
          match_rules: |
            level (?:[<\[]%{regex("(?i:error|warn(?:ing)?|info|debug)"):level}[>\]]|%{regex("(?i:error|warning|fatal)"):level}:) .*
            journal_marker -- %{regex("Logs begin|Journal begins|Boot|Reboot|No entries"):syslog.marker}.*
  - type: pipeline
    name: Status of other programs
    is_enabled: true
    filter:
      query: source:syslog @level:*
    processors:
      - type: lookup-processor
        name: Translate the level
        is_enabled: true
        source: level
        target: severity
        lookup_table: ['fatal,critical', 'FATAL,critical', 'Fatal,critical']
      - type: status-remapper
        name: Set the status
        is_enabled: true
        sources: [severity, level]
  - type: pipeline
    name: Logs that no header has dated
    is_enabled: true
    filter:
      query: -@syslog.timestamp:*
    processors:
      - type: date-remapper
        name: Set the date
        is_enabled: true
        sources: [timestamp, time]
