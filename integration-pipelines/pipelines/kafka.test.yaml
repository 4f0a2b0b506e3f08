source: kafka
tests:
  - name: server log
    line: '[2025-03-04 05:06:07,089] INFO [KafkaRaftServer nodeId=1] Kafka Server started (kafka.server.KafkaRaftServer)'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: kafka
      message: '[KafkaRaftServer nodeId=1] Kafka Server started'
      attributes:
        timestamp: 1741064767089
        level: INFO
        logger:
          name: kafka.server.KafkaRaftServer
        kafka:
          component: KafkaRaftServer
          broker_id: 1
  - name: partition
    line: '[2025-03-04 05:06:07,089] INFO [LogLoader partition=orders-eu-3, dir=/var/lib/kafka] Loading producer state till offset 0 (kafka.log.UnifiedLog$)'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: kafka
      message: '[LogLoader partition=orders-eu-3, dir=/var/lib/kafka] Loading producer state till offset 0'
      attributes:
        timestamp: 1741064767089
        level: INFO
        logger:
          name: kafka.log.UnifiedLog$
        kafka:
          component: LogLoader
          topic: orders-eu
          partition: 3
  - name: consumer group
    line: '[2025-03-04 05:06:07,089] INFO [GroupCoordinator 2]: Stabilized group billing generation 4 (__consumer_offsets-9) with 1 members (kafka.coordinator.group.GroupCoordinator)'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: kafka
      message: '[GroupCoordinator 2]: Stabilized group billing generation 4 (__consumer_offsets-9) with 1 members'
      attributes:
        timestamp: 1741064767089
        level: INFO
        logger:
          name: kafka.coordinator.group.GroupCoordinator
        kafka:
          component: GroupCoordinator
          broker_id: 2
          group: billing
  - name: failed authentication
    line: '[2025-03-04 05:06:07,089] INFO [SocketServer listenerType=BROKER, nodeId=1] Failed authentication with /192.0.2.7 (SSL handshake failed) (org.apache.kafka.common.network.Selector)'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: kafka
      message: '[SocketServer listenerType=BROKER, nodeId=1] Failed authentication with /192.0.2.7 (SSL handshake failed)'
      attributes:
        timestamp: 1741064767089
        level: INFO
        logger:
          name: org.apache.kafka.common.network.Selector
        kafka:
          component: SocketServer
        network:
          client:
            ip: 192.0.2.7
  - name: stack trace
    line: "[2025-03-04 05:06:07,089] ERROR Exiting Kafka due to fatal exception (kafka.Kafka$)\njava.net.BindException: Address already in use\n\tat kafka.network.Acceptor.open(SocketServer.scala:684)"
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: error
      source: kafka
      message: Exiting Kafka due to fatal exception
      attributes:
        timestamp: 1741064767089
        level: ERROR
        logger:
          name: kafka.Kafka$
        error:
          stack: "java.net.BindException: Address already in use\n\tat kafka.network.Acceptor.open(SocketServer.scala:684)"
          kind: java.net.BindException
          message: Address already in use
  - name: configuration dump
    line: "[2025-03-04 05:06:07,089] INFO KafkaConfig values:\n\tbroker.id = 1\n (kafka.server.KafkaConfig)"
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: kafka
      message: "KafkaConfig values:\n\tbroker.id = 1\n"
      attributes:
        timestamp: 1741064767089
        level: INFO
        logger:
          name: kafka.server.KafkaConfig
  - name: first line of a dump
    line: '[2025-03-04 05:06:07,089] INFO KafkaConfig values:'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: kafka
      message: 'KafkaConfig values:'
      attributes:
        level: INFO
        timestamp: 1741064767089
  - name: authorizer
    line: '[2025-03-04 05:06:07,089] INFO Principal = User:ann is Denied Operation = Write from host = 192.0.2.7 on resource = Topic:LITERAL:orders for request = Produce with resourceRefCount = 1 (kafka.authorizer.logger)'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: kafka
      message: Principal = User:ann is Denied Operation = Write from host = 192.0.2.7 on resource = Topic:LITERAL:orders for request = Produce with resourceRefCount = 1
      attributes:
        timestamp: 1741064767089
        level: INFO
        logger:
          name: kafka.authorizer.logger
        usr:
          name: ann
        evt:
          outcome: denied
          name: Write
        network:
          client:
            ip: 192.0.2.7
        kafka:
          resource: Topic:LITERAL:orders
  - name: request log
    line: '[2025-03-04 05:06:07,089] DEBUG Completed request:RequestHeader(apiKey=METADATA, apiVersion=9) -- {},response:{} from connection 192.0.2.1:9092-192.0.2.7:50412-3;totalTime:1.5,requestQueueTime:0.1 (kafka.request.logger)'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: debug
      source: kafka
      message: Completed request:RequestHeader(apiKey=METADATA, apiVersion=9) -- {},response:{} from connection 192.0.2.1:9092-192.0.2.7:50412-3;totalTime:1.5,requestQueueTime:0.1
      attributes:
        timestamp: 1741064767089
        level: DEBUG
        logger:
          name: kafka.request.logger
        evt:
          name: METADATA
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        duration: 1500000.0
  - name: Strimzi
    line: 2025-03-04 05:06:07,089 WARN Session expired (org.apache.zookeeper.ClientCnxn) [main-SendThread(localhost:2181)]
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: kafka
      message: Session expired
      attributes:
        timestamp: 1741064767089
        level: WARN
        logger:
          name: org.apache.zookeeper.ClientCnxn
          thread_name: main-SendThread(localhost:2181)
  - name: Connect behind syslog
    line: 'Mar  4 05:06:07 node1 connect[77]: [2025-03-04 05:06:07,089] INFO Herder started (org.apache.kafka.connect.runtime.Herder:321)'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: kafka
      message: Herder started
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: connect
          procid: '77'
        timestamp: 1741064767089
        level: INFO
        logger:
          name: org.apache.kafka.connect.runtime.Herder
          line: 321
  - name: Log4j pattern
    line: '2025-03-04 05:06:07,089 INFO [main] org.example.Server: Started'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: kafka
      message: Started
      attributes:
        timestamp: 1741064767089
        level: INFO
        logger:
          thread_name: main
          name: org.example.Server
  - name: unified GC log
    line: '[2025-03-04T05:06:07.089+0100][12.345s][info][gc          ] GC(7) Pause Young (Normal) (G1 Evacuation Pause) 120M->31M(1024M) 8.250ms'
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: info
      source: kafka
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
      source: kafka
      message: '[GC (Allocation Failure) 81920K->9120K(314368K), 0.0125000 secs]'
      attributes:
        timestamp: 2025-03-04T05:06:07.089-0500
        jvm:
          uptime: 12.345
        duration: 1.25E7
  - name: thread before the level
    line: 2025-03-04 05:06:07.089 [pool-1-thread-2] WARN  o.e.Server - Slow start
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: kafka
      message: Slow start
      attributes:
        timestamp: 1741064767089
        logger:
          thread_name: pool-1-thread-2
          name: o.e.Server
        level: WARN
  - name: java.util.logging
    line: |-
      Mar 04, 2025 5:06:07 PM org.example.Provider lookup
      WARNING: Vector module is not readable
    expect:
      timestamp: '2025-03-04T17:06:07.000Z'
      status: warn
      source: kafka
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
      source: kafka
      message: '| main | ERROR | disk is full'
      attributes:
        level: ERROR
        timestamp: 1741057567089
  - name: zone name
    line: 2025-03-04 05:06:07.089 CET FATAL cannot start
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: critical
      source: kafka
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
      source: kafka
      message: An illegal reflective access operation has occurred
      attributes:
        level: WARNING
  - name: milliseconds since the start
    line: 8500 [main] WARN org.example.Server - Slow start
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      source: kafka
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
      source: kafka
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
      source: kafka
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
      source: kafka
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
      source: kafka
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
      source: kafka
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
