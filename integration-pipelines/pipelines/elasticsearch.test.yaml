source: elasticsearch
tests:
  - name: server log
    line: '[2025-03-04T05:06:07,089][INFO ][o.e.c.m.MetadataCreateIndexService] [node-1] [orders] creating index, cause [api], shards [1]/[1]'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: elasticsearch
      message: '[orders] creating index, cause [api], shards [1]/[1]'
      attributes:
        timestamp: 2025-03-04T05:06:07,089
        level: INFO
        logger:
          name: o.e.c.m.MetadataCreateIndexService
        elasticsearch:
          node:
            name: node-1
        db:
          instance: orders
  - name: version 1 with a stack trace
    line: "[2015-03-04 05:06:07,089][WARN ][transport.netty          ] [Blue Shield] exception caught\nRemoteTransportException[[node-2] failed]\n\tat org.elasticsearch.transport.Netty.read(Netty.java:12)"
    expect:
      timestamp: '2015-03-04T05:06:07.089Z'
      status: warn
      source: elasticsearch
      message: "exception caught\nRemoteTransportException[[node-2] failed]\n\tat org.elasticsearch.transport.Netty.read(Netty.java:12)"
      attributes:
        timestamp: 1425445567089
        level: WARN
        logger:
          name: transport.netty
        elasticsearch:
          node:
            name: Blue Shield
        error:
          stack: "RemoteTransportException[[node-2] failed]\n\tat org.elasticsearch.transport.Netty.read(Netty.java:12)"
          kind: RemoteTransportException
          message: '[[node-2] failed]'
  - name: search slow log
    line: '[2025-03-04T05:06:07,089][WARN ][i.s.s.query              ] [node-1] [orders][2] took[1.2s], took_millis[1204], total_hits[7 hits], stats[], search_type[QUERY_THEN_FETCH], total_shards[3], source[{"query":{"terms":{"id":[1,2]}}}], id[],'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: elasticsearch
      message: '[orders][2] took[1.2s], took_millis[1204], total_hits[7 hits], stats[], search_type[QUERY_THEN_FETCH], total_shards[3], source[{"query":{"terms":{"id":[1,2]}}}], id[],'
      attributes:
        timestamp: 2025-03-04T05:06:07,089
        level: WARN
        logger:
          name: i.s.s.query
        elasticsearch:
          node:
            name: node-1
          shard: 2
          total_hits: 7
          search_type: QUERY_THEN_FETCH
          total_shards: 3
        db:
          instance: orders
          statement: '{"query":{"terms":{"id":[1,2]}}}'
          operation: query
        duration: 1.204E9
  - name: indexing slow log
    line: '[2025-03-04T05:06:07,089][TRACE][index.indexing.slowlog.index] [node-1] [orders/Zk3_x] took[4ms], took_millis[4], type[_doc], id[1], routing[], source[{"n":1}]'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: debug
      source: elasticsearch
      message: '[orders/Zk3_x] took[4ms], took_millis[4], type[_doc], id[1], routing[], source[{"n":1}]'
      attributes:
        timestamp: 2025-03-04T05:06:07,089
        level: TRACE
        logger:
          name: index.indexing.slowlog.index
        elasticsearch:
          node:
            name: node-1
        db:
          instance: orders
          statement: '{"n":1}'
          operation: index
        duration: 4000000.0
  - name: GC monitor
    line: '[2025-03-04T05:06:07,089][WARN ][o.o.m.j.JvmGcMonitorService] [node-1] [gc][812] overhead, spent [1.5s] collecting in the last [2s]'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: elasticsearch
      message: '[gc][812] overhead, spent [1.5s] collecting in the last [2s]'
      attributes:
        timestamp: 2025-03-04T05:06:07,089
        level: WARN
        logger:
          name: o.o.m.j.JvmGcMonitorService
        elasticsearch:
          node:
            name: node-1
        duration: 1.5E9
  - name: text audit log
    line: "[2018-03-04T05:06:07,089] [rest] [authentication_failed]\torigin_address=[192.0.2.7], principal=[ann], uri=[/]"
    expect:
      timestamp: '2018-03-04T05:06:07.089Z'
      status: info
      source: elasticsearch
      message: origin_address=[192.0.2.7], principal=[ann], uri=[/]
      attributes:
        timestamp: 2018-03-04T05:06:07,089
        elasticsearch:
          audit:
            layer: rest
        evt:
          name: authentication_failed
        network:
          client:
            ip: 192.0.2.7
        usr:
          name: ann
  - name: deprecation
    line: '[2025-03-04T05:06:07,089][DEPRECATION][o.o.d.c.s.Settings] [node-1] [node.master] setting was deprecated'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: elasticsearch
      message: '[node.master] setting was deprecated'
      attributes:
        timestamp: 2025-03-04T05:06:07,089
        level: DEPRECATION
        logger:
          name: o.o.d.c.s.Settings
        elasticsearch:
          node:
            name: node-1
        severity: warn
  - name: status logger
    line: 2025-03-04T05:06:07.089123456Z main ERROR Could not create the appender
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: error
      source: elasticsearch
      message: Could not create the appender
      attributes:
        timestamp: '2025-03-04T05:06:07.089123456Z'
        logger:
          thread_name: main
        level: ERROR
  - name: JSON of version 7
    line: '{"type": "server", "timestamp": "2025-03-04T05:06:07,089+0100", "level": "ERROR", "component": "o.e.b.Bootstrap", "cluster.name": "main", "node.name": "node-1", "message": "Exception", "stacktrace": ["java.lang.IllegalStateException: failed to obtain node locks", "at org.elasticsearch.node.Node.start(Node.java:1)"]}'
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: error
      source: elasticsearch
      message: Exception
      attributes:
        type: server
        timestamp: 2025-03-04T05:06:07,089+0100
        level: ERROR
        logger:
          name: o.e.b.Bootstrap
        elasticsearch:
          node:
            name: node-1
          cluster:
            name: main
        error:
          kind: java.lang.IllegalStateException
          message: failed to obtain node locks
          stack:
            - 'java.lang.IllegalStateException: failed to obtain node locks'
            - at org.elasticsearch.node.Node.start(Node.java:1)
  - name: JSON slow log
    line: '{"type":"index_search_slowlog","timestamp":"2025-03-04T05:06:07,089Z","level":"WARN","component":"i.s.s.fetch","message":"[orders][0]","took_millis":"12","source":"{\"size\":1}"}'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: elasticsearch
      message: '[orders][0]'
      attributes:
        type: index_search_slowlog
        timestamp: 2025-03-04T05:06:07,089Z
        level: WARN
        took_millis: '12'
        db:
          instance: orders
          statement: '{"size":1}'
          operation: fetch
        elasticsearch:
          shard: 0
        logger:
          name: i.s.s.fetch
        duration: 1.2E7
  - name: JSON whose message looks like a line
    line: '{"timestamp":"2025-03-04T05:06:07,089Z","level":"INFO","component":"stdout","message":"2020-01-01 00:00:00 ERROR quoted"}'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: elasticsearch
      message: 2020-01-01 00:00:00 ERROR quoted
      attributes:
        timestamp: 2025-03-04T05:06:07,089Z
        level: INFO
        logger:
          name: stdout
  - name: JSON joined with a line of text
    line: |-
      {"@timestamp":"2025-03-04T05:06:07.089Z","log.level":"WARN","log.logger":"o.e.n.Node","message":"stopping"}
      Killed
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: elasticsearch
      message: stopping
      attributes:
        '@timestamp': '2025-03-04T05:06:07.089Z'
        log:
          level: WARN
        following_lines: Killed
        logger:
          name: o.e.n.Node
  - name: JSON over several lines
    line: |-
      {"timestamp": "2025-03-04T05:06:07,089Z", "level": "WARN", "component": "o.e.n.Node", "message": "failed",
      "stacktrace": ["java.io.IOException: closed",
      "at a.B.c(B.java:1)"] }
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: elasticsearch
      message: failed
      attributes:
        timestamp: 2025-03-04T05:06:07,089Z
        level: WARN
        logger:
          name: o.e.n.Node
        error:
          kind: java.io.IOException
          message: closed
          stack:
            - 'java.io.IOException: closed'
            - at a.B.c(B.java:1)
  - name: ECS
    line: '{"@timestamp":"2025-03-04T05:06:07.089Z","log.level":"WARN","message":"failed to flush","process.thread.name":"flush-1","log.logger":"org.elasticsearch.index.engine.Engine","error.type":"java.io.IOException","error.message":"No space left","error.stack_trace":"java.io.IOException: No space left\n\tat a.B.c(B.java:1)"}'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: elasticsearch
      message: failed to flush
      attributes:
        '@timestamp': '2025-03-04T05:06:07.089Z'
        log:
          level: WARN
        error:
          message: No space left
          kind: java.io.IOException
          stack: "java.io.IOException: No space left\n\tat a.B.c(B.java:1)"
        logger:
          name: org.elasticsearch.index.engine.Engine
          thread_name: flush-1
  - name: JSON audit log
    line: '{"type":"audit","timestamp":"2025-03-04T05:06:07,089+0000","event.action":"access_denied","user.name":"ann","origin.address":"[2001:db8::7]:50412"}'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: elasticsearch
      attributes:
        type: audit
        timestamp: 2025-03-04T05:06:07,089+0000
        origin:
          address: '[2001:db8::7]:50412'
        usr:
          name: ann
        evt:
          name: access_denied
        network:
          client:
            ip: 2001:db8::7
            port: 50412
  - name: JSON behind a container prefix
    line: 2025-03-04T05:06:08.000000001Z stdout F {"timestamp":"2025-03-04T05:06:07,089Z","level":"WARN","component":"o.o.n.Node","message":"stopping"}
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: elasticsearch
      message: stopping
      attributes:
        container:
          timestamp: '2025-03-04T05:06:08.000000001Z'
          stream: stdout
        timestamp: 2025-03-04T05:06:07,089Z
        level: WARN
        logger:
          name: o.o.n.Node
  - name: syslog prefix alone
    line: 'Mar  4 05:06:07 node1 systemd-entrypoint[412]: Starting the service'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: elasticsearch
      message: Starting the service
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: systemd-entrypoint
          procid: '412'
  - name: exception after text
    line: "[2025-03-04T05:06:07,089][WARN ][o.e.d.PeerFinder] [node-1] retrying after java.net.ConnectException: Connection refused\n\tat org.example.Client.open(Client.java:40)"
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: elasticsearch
      message: "retrying after java.net.ConnectException: Connection refused\n\tat org.example.Client.open(Client.java:40)"
      attributes:
        timestamp: 2025-03-04T05:06:07,089
        level: WARN
        logger:
          name: o.e.d.PeerFinder
        elasticsearch:
          node:
            name: node-1
        error:
          stack: "java.net.ConnectException: Connection refused\n\tat org.example.Client.open(Client.java:40)"
          kind: java.net.ConnectException
          message: Connection refused
  - name: unified GC log
    line: '[2025-03-04T05:06:07.089+0100][12.345s][info][gc          ] GC(7) Pause Young (Normal) (G1 Evacuation Pause) 120M->31M(1024M) 8.250ms'
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: info
      source: elasticsearch
      message: GC(7) Pause Young (Normal) (G1 Evacuation Pause) 120M->31M(1024M) 8.250ms
      attributes:
        timestamp: 2025-03-04T05:06:07.089+0100
        jvm:
          uptime: 12.345
          gc:
            id: 7
        level: info
        logger:
          name: gc
        duration: 8250000.0
  - name: Java 8 GC log
    line: '2025-03-04T05:06:07.089-0500: 12.345: [GC (Allocation Failure) 81920K->9120K(314368K), 0.0125000 secs]'
    expect:
      timestamp: '2025-03-04T10:06:07.089Z'
      status: info
      source: elasticsearch
      message: '[GC (Allocation Failure) 81920K->9120K(314368K), 0.0125000 secs]'
      attributes:
        timestamp: 2025-03-04T05:06:07.089-0500
        jvm:
          uptime: 12.345
        duration: 1.25E7
  - name: java.util.logging
    line: |-
      Mar 04, 2025 5:06:07 PM org.example.Provider lookup
      WARNING: Vector module is not readable
    expect:
      timestamp: '2025-03-04T17:06:07.000Z'
      status: warn
      source: elasticsearch
      message: Vector module is not readable
      attributes:
        timestamp: 1741107967000
        logger:
          name: org.example.Provider
          method_name: lookup
        level: WARNING
  - name: unknown layout with an offset
    line: 2025-03-04 05:06:07,089 +0200 | main | ERROR | disk is full
    expect:
      timestamp: '2025-03-04T03:06:07.089Z'
      status: error
      source: elasticsearch
      message: '| main | ERROR | disk is full'
      attributes:
        level: ERROR
        timestamp: 1741057567089
  - name: zone name
    line: 2025-03-04 05:06:07.089 CET FATAL cannot start
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: critical
      source: elasticsearch
      message: cannot start
      attributes:
        level: FATAL
        timestamp: 1741061167089
        severity: critical
  - name: no date
    line: 'WARNING: An illegal reflective access operation has occurred'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      source: elasticsearch
      message: An illegal reflective access operation has occurred
      attributes:
        level: WARNING
  - name: milliseconds since the start
    line: 8500 [main] WARN org.example.Server - Slow start
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      source: elasticsearch
      message: Slow start
      attributes:
        jvm:
          uptime: 8.5
        logger:
          thread_name: main
          name: org.example.Server
        level: WARN
