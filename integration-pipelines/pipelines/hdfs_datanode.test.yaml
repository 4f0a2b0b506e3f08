source: hdfs_datanode
tests:
  - name: client trace
    line: '2025-03-04 05:06:07,089 INFO org.apache.hadoop.hdfs.server.datanode.DataNode.clienttrace: src: /192.0.2.7:50412, dest: /192.0.2.1:9866, bytes: 4096, op: HDFS_WRITE, cliID: DFSClient_1, offset: 0, srvID: 5c1e, blockid: BP-1-192.0.2.2-17:blk_1073741825_1001, duration(ns): 8123456'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: hdfs_datanode
      message: 'src: /192.0.2.7:50412, dest: /192.0.2.1:9866, bytes: 4096, op: HDFS_WRITE, cliID: DFSClient_1, offset: 0, srvID: 5c1e, blockid: BP-1-192.0.2.2-17:blk_1073741825_1001, duration(ns): 8123456'
      attributes:
        timestamp: 1741064767089
        level: INFO
        logger:
          name: org.apache.hadoop.hdfs.server.datanode.DataNode.clienttrace
        network:
          client:
            ip: 192.0.2.7
            port: 50412
          destination:
            ip: 192.0.2.1
            port: 9866
        hdfs:
          bytes: 4096
          operation: HDFS_WRITE
          client_id: DFSClient_1
          offset: 0
          server_id: 5c1e
          block_id: blk_1073741825
          generation_stamp: 1001
        duration: 8123456
  - name: receiving
    line: '2025-03-04 05:06:07,089 INFO  datanode.DataNode (DataXceiver.java:writeBlock(669)) - Receiving BP-1-192.0.2.2-17:blk_1073741825_1001 src: /192.0.2.7:50412 dest: /192.0.2.1:9866'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: hdfs_datanode
      message: 'Receiving BP-1-192.0.2.2-17:blk_1073741825_1001 src: /192.0.2.7:50412 dest: /192.0.2.1:9866'
      attributes:
        timestamp: 1741064767089
        level: INFO
        logger:
          name: datanode.DataNode
          line: 669
          file: DataXceiver.java
          method_name: writeBlock
        hdfs:
          block_id: blk_1073741825
          generation_stamp: 1001
        network:
          client:
            ip: 192.0.2.7
            port: 50412
          destination:
            ip: 192.0.2.1
            port: 9866
  - name: compact date
    line: '090304 050607 148 INFO dfs.DataNode$PacketResponder: Received block blk_-42 of size 67108864 from /192.0.2.7'
    expect:
      timestamp: '2009-03-04T05:06:07.000Z'
      status: info
      source: hdfs_datanode
      message: Received block blk_-42 of size 67108864 from /192.0.2.7
      attributes:
        timestamp: 1236143167000
        logger:
          thread_id: 148
          name: dfs.DataNode$PacketResponder
        level: INFO
        hdfs:
          block_id: blk_-42
          bytes: 67108864
        network:
          client:
            ip: 192.0.2.7
  - name: slow write
    line: '2025-03-04 05:06:07,089 WARN datanode.DataNode: Slow BlockReceiver write data to disk cost:412ms (threshold=300ms)'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: hdfs_datanode
      message: Slow BlockReceiver write data to disk cost:412ms (threshold=300ms)
      attributes:
        timestamp: 1741064767089
        level: WARN
        logger:
          name: datanode.DataNode
        duration: 4.12E8
  - name: other block message
    line: '2025-03-04 05:06:07,089 INFO impl.FsDatasetAsyncDiskService: Scheduling blk_1073741825_1001 replica for deletion'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: hdfs_datanode
      message: Scheduling blk_1073741825_1001 replica for deletion
      attributes:
        timestamp: 1741064767089
        level: INFO
        logger:
          name: impl.FsDatasetAsyncDiskService
        hdfs:
          block_id: blk_1073741825
          generation_stamp: 1001
  - name: console
    line: '15/03/04 05:06:07 INFO util.GSet: VM type = 64-bit'
    expect:
      timestamp: '2015-03-04T05:06:07.000Z'
      status: info
      source: hdfs_datanode
      message: VM type = 64-bit
      attributes:
        timestamp: 1425445567000
        level: INFO
        logger:
          name: util.GSet
  - name: start-up banner
    line: |-
      2025-03-04 05:06:07,089 INFO org.apache.hadoop.hdfs.server.datanode.DataNode: STARTUP_MSG:
      /*****
      STARTUP_MSG:   version = 3.3.6
      *****/
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: hdfs_datanode
      message: "STARTUP_MSG:\n/*****\nSTARTUP_MSG:   version = 3.3.6\n*****/"
      attributes:
        timestamp: 1741064767089
        level: INFO
        logger:
          name: org.apache.hadoop.hdfs.server.datanode.DataNode
  - name: Amazon EMR
    line: "2025-03-04 05:06:07,089 WARN org.apache.hadoop.ipc.Server (IPC Server handler 3 on 8020): Call failed\norg.apache.hadoop.ipc.RemoteException: Not ready\n\tat org.apache.hadoop.ipc.Client.call(Client.java:1475)"
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: hdfs_datanode
      message: "Call failed\norg.apache.hadoop.ipc.RemoteException: Not ready\n\tat org.apache.hadoop.ipc.Client.call(Client.java:1475)"
      attributes:
        timestamp: 1741064767089
        level: WARN
        logger:
          thread_name: IPC Server handler 3 on 8020
          name: org.apache.hadoop.ipc.Server
        error:
          stack: "org.apache.hadoop.ipc.RemoteException: Not ready\n\tat org.apache.hadoop.ipc.Client.call(Client.java:1475)"
          kind: org.apache.hadoop.ipc.RemoteException
          message: Not ready
  - name: JVM pause
    line: |-
      2025-03-04 05:06:07,089 INFO  util.JvmPauseMonitor (JvmPauseMonitor.java:run(196)) - Detected pause in JVM or host machine (eg GC): pause of approximately 1204ms
      No GCs detected
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: hdfs_datanode
      message: "Detected pause in JVM or host machine (eg GC): pause of approximately 1204ms\nNo GCs detected"
      attributes:
        timestamp: 1741064767089
        level: INFO
        logger:
          name: util.JvmPauseMonitor
          line: 196
          file: JvmPauseMonitor.java
          method_name: run
        duration: 1.204E9
  - name: thread before the level
    line: 2025-03-04 05:06:07.089 [pool-1-thread-2] WARN  o.e.Server - Slow start
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: hdfs_datanode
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
      source: hdfs_datanode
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
      source: hdfs_datanode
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
      source: hdfs_datanode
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
      source: hdfs_datanode
      message: '| main | ERROR | disk is full'
      attributes:
        level: ERROR
        timestamp: 1741057567089
  - name: zone name
    line: 2025-03-04 05:06:07.089 CET FATAL cannot start
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: critical
      source: hdfs_datanode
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
      source: hdfs_datanode
      message: An illegal reflective access operation has occurred
      attributes:
        level: WARNING
  - name: milliseconds since the start
    line: 8500 [main] WARN org.example.Server - Slow start
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      source: hdfs_datanode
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
      source: hdfs_datanode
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
      source: hdfs_datanode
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
      source: hdfs_datanode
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
      source: hdfs_datanode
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
      source: hdfs_datanode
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
