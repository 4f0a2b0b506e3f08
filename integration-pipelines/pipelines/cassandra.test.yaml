source: cassandra
tests:
  - name: GC pause
    line: 'WARN  [Service Thread] 2025-03-04 05:06:07,089 GCInspector.java:282 - G1 Young Generation GC in 1234ms.  G1 Eden Space: 100 -> 0'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: cassandra
      message: 'G1 Young Generation GC in 1234ms.  G1 Eden Space: 100 -> 0'
      attributes:
        level: WARN
        logger:
          thread_name: Service Thread
          name: GCInspector.java
          line: 282
        timestamp: 1741064767089
        jvm:
          gc:
            collector: G1 Young Generation
        duration: 1.234E9
  - name: version 2.0
    line: ' INFO [OptionalTasks:1] 2014-03-04 05:06:07,089 ColumnFamilyStore.java (line 785) Compacted 4 sstables to [/data/a,].  900 bytes to 400 (~44% of original) in 35ms.'
    expect:
      timestamp: '2014-03-04T05:06:07.089Z'
      status: info
      source: cassandra
      message: Compacted 4 sstables to [/data/a,].  900 bytes to 400 (~44% of original) in 35ms.
      attributes:
        level: INFO
        logger:
          thread_name: OptionalTasks:1
          name: ColumnFamilyStore.java
          line: 785
        timestamp: 1393909567089
        duration: 3.5E7
  - name: version 5
    line: 'INFO  [main] 2025-03-04T05:06:07,089 ColumnFamilyStore.java:1052 - Enqueuing flush of system.local, Reason: INTERNALLY_FORCED'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: cassandra
      message: 'Enqueuing flush of system.local, Reason: INTERNALLY_FORCED'
      attributes:
        level: INFO
        logger:
          thread_name: main
          name: ColumnFamilyStore.java
          line: 1052
        timestamp: 2025-03-04T05:06:07,089
        db:
          instance: system
          table: local
  - name: stack trace
    line: "ERROR [ReadStage-2] 2025-03-04 05:06:07,089 CassandraDaemon.java:228 - Exception in thread Thread[ReadStage-2,5,main]\njava.lang.AssertionError: null\n\tat org.apache.cassandra.db.Slice.make(Slice.java:80)"
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: error
      source: cassandra
      message: "Exception in thread Thread[ReadStage-2,5,main]\njava.lang.AssertionError: null\n\tat org.apache.cassandra.db.Slice.make(Slice.java:80)"
      attributes:
        level: ERROR
        logger:
          thread_name: ReadStage-2
          name: CassandraDaemon.java
          line: 228
        timestamp: 1741064767089
        error:
          stack: "java.lang.AssertionError: null\n\tat org.apache.cassandra.db.Slice.make(Slice.java:80)"
          kind: java.lang.AssertionError
          message: 'null'
  - name: console
    line: INFO  11:06:07 Starting listening for CQL clients
    expect:
      timestamp: '2025-07-02T11:06:07.000Z'
      status: info
      source: cassandra
      message: Starting listening for CQL clients
      attributes:
        level: INFO
        time_of_day: 1751454367000
  - name: audit
    line: INFO  [Native-Transport-Requests-1] 2025-03-04 05:06:07,089 FileAuditLogger.java:51 - user:ann|host:192.0.2.1:7000|source:/192.0.2.7|port:50412|timestamp:1741064767089|type:SELECT|category:QUERY|ks:shop|scope:orders|operation:select * from shop.orders;
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: cassandra
      message: user:ann|host:192.0.2.1:7000|source:/192.0.2.7|port:50412|timestamp:1741064767089|type:SELECT|category:QUERY|ks:shop|scope:orders|operation:select * from shop.orders;
      attributes:
        level: INFO
        logger:
          thread_name: Native-Transport-Requests-1
          name: FileAuditLogger.java
          line: 51
        timestamp: 1741064767089
        db:
          user: ann
          instance: shop
          table: orders
          statement: select * from shop.orders;
          operation: SELECT
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        cassandra:
          audit:
            type: SELECT
            category: QUERY
  - name: slow query
    line: |-
      DEBUG [ScheduledTasks:1] 2025-03-04 05:06:07,089 MonitoringTask.java:173 - 1 operations were slow in the last 5000 msecs:
      <SELECT * FROM shop.orders LIMIT 100>, time 612 msec - slow timeout 500 msec
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: debug
      source: cassandra
      message: "1 operations were slow in the last 5000 msecs:\n<SELECT * FROM shop.orders LIMIT 100>, time 612 msec - slow timeout 500 msec"
      attributes:
        level: DEBUG
        logger:
          thread_name: ScheduledTasks:1
          name: MonitoringTask.java
          line: 173
        timestamp: 1741064767089
        db:
          statement: SELECT * FROM shop.orders LIMIT 100
          operation: SELECT
        duration: 6.12E8
  - name: unified GC log
    line: '[2025-03-04T05:06:07.089+0100][12.345s][info][gc          ] GC(7) Pause Young (Normal) (G1 Evacuation Pause) 120M->31M(1024M) 8.250ms'
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: info
      source: cassandra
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
      source: cassandra
      message: '[GC (Allocation Failure) 81920K->9120K(314368K), 0.0125000 secs]'
      attributes:
        timestamp: 2025-03-04T05:06:07.089-0500
        jvm:
          uptime: 12.345
        duration: 1.25E7
  - name: Log4j pattern
    line: '2025-03-04 05:06:07,089 INFO [main] org.example.Server: Started'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: cassandra
      message: Started
      attributes:
        timestamp: 1741064767089
        level: INFO
        logger:
          thread_name: main
          name: org.example.Server
  - name: thread before the level
    line: 2025-03-04 05:06:07.089 [pool-1-thread-2] WARN  o.e.Server - Slow start
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: cassandra
      message: Slow start
      attributes:
        timestamp: 1741064767089
        logger:
          thread_name: pool-1-thread-2
          name: o.e.Server
        level: WARN
  - name: unknown layout with an offset
    line: 2025-03-04 05:06:07,089 +0200 | main | ERROR | disk is full
    expect:
      timestamp: '2025-03-04T03:06:07.089Z'
      status: error
      source: cassandra
      message: '| main | ERROR | disk is full'
      attributes:
        level: ERROR
        timestamp: 1741057567089
  - name: zone name
    line: 2025-03-04 05:06:07.089 CET FATAL cannot start
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: critical
      source: cassandra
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
      source: cassandra
      message: An illegal reflective access operation has occurred
      attributes:
        level: WARNING
  - name: milliseconds since the start
    line: 8500 [main] WARN org.example.Server - Slow start
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      source: cassandra
      message: Slow start
      attributes:
        jvm:
          uptime: 8.5
        logger:
          thread_name: main
          name: org.example.Server
        level: WARN
  - name: syslog prefix alone
    line: 'Mar  4 05:06:07 node1 start.sh[412]: Starting the service'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: cassandra
      message: Starting the service
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: start.sh
          procid: '412'
  - name: JSON behind a container prefix
    line: 2025-03-04T05:06:08.000000001Z stdout F {"instant":{"epochSecond":1741064767,"nanoOfSecond":89000000},"thread":"main","level":"ERROR","loggerName":"org.example.Server","message":"Failed","thrown":{"name":"java.io.IOException","message":"Broken pipe"}}
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: error
      source: cassandra
      message: Failed
      attributes:
        container:
          timestamp: '2025-03-04T05:06:08.000000001Z'
          stream: stdout
        instant:
          epochSecond: 1741064767
          nanoOfSecond: 89000000
        level: ERROR
        logger:
          name: org.example.Server
          thread_name: main
        error:
          kind: java.io.IOException
          message: Broken pipe
        timestamp: 1.741064767089E12
  - name: JSON joined with a line of text
    line: |-
      {"@timestamp":"2025-03-04T05:06:07.089Z","level":"WARN","logger_name":"org.example.Server","message":"Stopping"}
      Killed
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: cassandra
      message: Stopping
      attributes:
        '@timestamp': '2025-03-04T05:06:07.089Z'
        level: WARN
        following_lines: Killed
        logger:
          name: org.example.Server
  - name: uncaught exception
    line: "Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space\n\tat org.example.Server.main(Server.java:12)"
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: error
      source: cassandra
      message: "Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space\n\tat org.example.Server.main(Server.java:12)"
      attributes:
        error:
          stack: "java.lang.OutOfMemoryError: Java heap space\n\tat org.example.Server.main(Server.java:12)"
          kind: java.lang.OutOfMemoryError
          message: Java heap space
        severity: error
  - name: exception after text
    line: "2025-03-04 05:06:07,089 WARN org.example.Server: Retrying after java.net.ConnectException: Connection refused\n\tat org.example.Client.open(Client.java:40)"
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: cassandra
      message: "Retrying after java.net.ConnectException: Connection refused\n\tat org.example.Client.open(Client.java:40)"
      attributes:
        timestamp: 1741064767089
        level: WARN
        logger:
          name: org.example.Server
        error:
          stack: "java.net.ConnectException: Connection refused\n\tat org.example.Client.open(Client.java:40)"
          kind: java.net.ConnectException
          message: Connection refused
