source: redis
tests:
  - name: Redis 5 and later
    line: '412:M 04 Mar 2025 05:06:07.089 * DB loaded from disk: 0.250 seconds'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: notice
      source: redis
      message: 'DB loaded from disk: 0.250 seconds'
      attributes:
        redis:
          pid: 412
          role: master
        timestamp: 1741064767089
        level: '*'
        duration: 2.5E8
        severity: notice
  - name: no year
    line: '412:S 04 Mar 05:06:07.089 # Connection with master lost.'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: redis
      message: Connection with master lost.
      attributes:
        redis:
          pid: 412
          role: replica
        timestamp: 1741064767089
        level: '#'
        severity: warn
  - name: Redis 2.4
    line: '[412] 04 Mar 05:06:07 - Accepted 192.0.2.7:50412'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: debug
      source: redis
      message: Accepted 192.0.2.7:50412
      attributes:
        redis:
          pid: 412
        timestamp: 1741064767000
        level: '-'
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        severity: debug
  - name: Sentinel
    line: '412:X 04 Mar 2025 05:06:07.089 # +sdown master main 192.0.2.1 6379'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: redis
      message: +sdown master main 192.0.2.1 6379
      attributes:
        redis:
          pid: 412
          role: sentinel
        timestamp: 1741064767089
        level: '#'
        evt:
          name: +sdown
        severity: warn
  - name: signal
    line: 412:signal-handler (1741064767) Received SIGTERM scheduling shutdown...
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: redis
      message: Received SIGTERM scheduling shutdown...
      attributes:
        redis:
          pid: 412
        timestamp: 1.741064767E12
  - name: logfmt
    line: pid=412 role=primary timestamp="2025-03-04T05:06:07.089+01:00" level=warning message="Memory overcommit must be enabled"
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: warn
      source: redis
      message: Memory overcommit must be enabled
      attributes:
        redis:
          pid: 412
          role: primary
        timestamp: '2025-03-04T05:06:07.089+01:00'
        level: warning
  - name: Valkey JSON
    line: '{"pid":412,"role":"primary","timestamp":"04 Mar 2025 05:06:07.089","level":"warning","message":"No config file specified"}'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: redis
      message: No config file specified
      attributes:
        pid: 412
        role: primary
        timestamp: 1741064767089
        level: warning
  - name: Bitnami script
    line: redis 05:06:07.08 INFO  ==> Starting Redis
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      source: redis
      message: Starting Redis
      attributes:
        logger:
          name: redis
        time_of_day: '05:06:07.08'
        level: INFO
  - name: behind syslog
    line: 'Mar  4 05:06:07 node1 redis-server[412]: 412:C 04 Mar 2025 05:06:07.089 . Fork CoW for RDB: 0 MB'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: debug
      source: redis
      message: 'Fork CoW for RDB: 0 MB'
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: redis-server
          procid: '412'
        redis:
          pid: 412
          role: child
        timestamp: 1741064767089
        level: .
        severity: debug
  - name: JSON behind a container prefix
    line: 2025-03-04T05:06:07.089Z stderr F {"level":"warn","msg":"Probe failed"}
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: redis
      message: Probe failed
      attributes:
        container:
          timestamp: '2025-03-04T05:06:07.089Z'
          stream: stderr
        level: warn
  - name: syslog prefix alone
    line: '<30>Mar  4 05:06:07 node1 start.sh[412]: Starting the service'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: redis
      service: start.sh
      host: node1
      message: Starting the service
      attributes:
        syslog:
          priority: 30
          timestamp: 1741064767000
          hostname: node1
          appname: start.sh
          procid: '412'
          facility: 3
          severity: 6
