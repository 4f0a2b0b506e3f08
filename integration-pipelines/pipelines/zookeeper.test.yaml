source: zookeeper
tests:
  - name: server log
    line: 2025-03-04 05:06:07,089 [myid:2] - INFO  [NIOServerCxn.Factory:0.0.0.0/0.0.0.0:2181:NIOServerCnxnFactory@197] - Accepted socket connection from /192.0.2.7:50412
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: zookeeper
      message: Accepted socket connection from /192.0.2.7:50412
      attributes:
        timestamp: 1741064767089
        zookeeper:
          myid: 2
        level: INFO
        logger:
          thread_name: NIOServerCxn.Factory:0.0.0.0/0.0.0.0:2181
          name: NIOServerCnxnFactory
          line: 197
        network:
          client:
            ip: 192.0.2.7
            port: 50412
  - name: brackets in the thread
    line: "2015-03-04 05:06:07,089 - WARN  [QuorumPeer[myid=1]/0:0:0:0:0:0:0:0:2181:Follower@89] - Exception when following the leader\njava.io.EOFException\n\tat java.io.DataInputStream.readInt(DataInputStream.java:392)"
    expect:
      timestamp: '2015-03-04T05:06:07.089Z'
      status: warn
      source: zookeeper
      message: "Exception when following the leader\njava.io.EOFException\n\tat java.io.DataInputStream.readInt(DataInputStream.java:392)"
      attributes:
        timestamp: 1425445567089
        level: WARN
        logger:
          thread_name: QuorumPeer[myid=1]/0:0:0:0:0:0:0:0:2181
          name: Follower
          line: 89
        error:
          stack: "java.io.EOFException\n\tat java.io.DataInputStream.readInt(DataInputStream.java:392)"
          kind: java.io.EOFException
  - name: empty myid
    line: 2025-03-04 05:06:07,089 [myid:] - INFO  [SessionTracker:o.a.z.s.ZooKeeperServer@643] - Expiring session 0x100a3f, timeout of 30000ms exceeded
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: zookeeper
      message: Expiring session 0x100a3f, timeout of 30000ms exceeded
      attributes:
        timestamp: 1741064767089
        level: INFO
        logger:
          thread_name: SessionTracker
          name: o.a.z.s.ZooKeeperServer
          line: 643
        zookeeper:
          session_id: '0x100a3f'
  - name: Kafka layout
    line: '[2025-03-04 05:06:07,089] INFO Established session 0x100a3f with negotiated timeout 6000 for client /2001:db8:0:0:0:0:0:7:50412 (org.apache.zookeeper.server.ZooKeeperServer)'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: zookeeper
      message: Established session 0x100a3f with negotiated timeout 6000 for client /2001:db8:0:0:0:0:0:7:50412
      attributes:
        timestamp: 1741064767089
        level: INFO
        logger:
          name: org.apache.zookeeper.server.ZooKeeperServer
        zookeeper:
          session_id: '0x100a3f'
        network:
          client:
            ip: 2001:db8:0:0:0:0:0:7
            port: 50412
  - name: audit
    line: "2025-03-04 05:06:07,089 INFO audit.Log4jAuditLogger: session=0x100a3f\tuser=ann\tip=192.0.2.7\toperation=create\tznode=/jobs\tznode_type=persistent\tresult=success"
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: zookeeper
      message: "session=0x100a3f\tuser=ann\tip=192.0.2.7\toperation=create\tznode=/jobs\tznode_type=persistent\tresult=success"
      attributes:
        timestamp: 1741064767089
        level: INFO
        logger:
          name: audit.Log4jAuditLogger
        zookeeper:
          session_id: '0x100a3f'
          znode: /jobs
        usr:
          name: ann
        network:
          client:
            ip: 192.0.2.7
        evt:
          name: create
          outcome: success
  - name: Log4j pattern
    line: '2025-03-04 05:06:07,089 INFO [main] org.example.Server: Started'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: zookeeper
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
      source: zookeeper
      message: Slow start
      attributes:
        timestamp: 1741064767089
        logger:
          thread_name: pool-1-thread-2
          name: o.e.Server
        level: WARN
  - name: unified GC log
    line: '[2025-03-04T05:06:07.089+0100][12.345s][info][gc          ] GC(7) Pause Young (Normal) (G1 Evacuation Pause) 120M->31M(1024M) 8.250ms'
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: info
      source: zookeeper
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
      source: zookeeper
      message: '[GC (Allocation Failure) 81920K->9120K(314368K), 0.0125000 secs]'
      attributes:
        timestamp: 2025-03-04T05:06:07.089-0500
        jvm:
          uptime: 12.345
        duration: 1.25E7
  - name: unknown layout with an offset
    line: 2025-03-04 05:06:07,089 +0200 | main | ERROR | disk is full
    expect:
      timestamp: '2025-03-04T03:06:07.089Z'
      status: error
      source: zookeeper
      message: '| main | ERROR | disk is full'
      attributes:
        level: ERROR
        timestamp: 1741057567089
  - name: zone name
    line: 2025-03-04 05:06:07.089 CET FATAL cannot start
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: critical
      source: zookeeper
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
      source: zookeeper
      message: An illegal reflective access operation has occurred
      attributes:
        level: WARNING
  - name: milliseconds since the start
    line: 8500 [main] WARN org.example.Server - Slow start
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      source: zookeeper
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
      source: zookeeper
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
      source: zookeeper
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
      source: zookeeper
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
      source: zookeeper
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
      source: zookeeper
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
