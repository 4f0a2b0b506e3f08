source: hdfs_namenode
tests:
  - name: audit
    line: "2025-03-04 05:06:07,089 INFO FSNamesystem.audit: allowed=true\tugi=ann (auth:SIMPLE)\tip=/192.0.2.7\tcmd=create\tsrc=/data/a b.csv\tdst=null\tperm=ann:staff:rw-r--r--\tproto=rpc"
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: hdfs_namenode
      message: "allowed=true\tugi=ann (auth:SIMPLE)\tip=/192.0.2.7\tcmd=create\tsrc=/data/a b.csv\tdst=null\tperm=ann:staff:rw-r--r--\tproto=rpc"
      attributes:
        timestamp: 1741064767089
        level: INFO
        logger:
          name: FSNamesystem.audit
        hdfs:
          allowed: true
          operation: create
          source: /data/a b.csv
          permission: ann:staff:rw-r--r--
          protocol: rpc
        usr:
          name: ann
        network:
          client:
            ip: 192.0.2.7
  - name: block
    line: '2025-03-04 05:06:07,089 INFO org.apache.hadoop.hdfs.StateChange: BLOCK* allocate blk_1073741825_1001, replicas=192.0.2.1:9866 for /data/a.csv'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: hdfs_namenode
      message: BLOCK* allocate blk_1073741825_1001, replicas=192.0.2.1:9866 for /data/a.csv
      attributes:
        timestamp: 1741064767089
        level: INFO
        logger:
          name: org.apache.hadoop.hdfs.StateChange
        hdfs:
          block_id: blk_1073741825
          generation_stamp: 1001
  - name: failed call
    line: '2025-03-04 05:06:07,089 INFO ipc.Server: IPC Server handler 4 on default port 8020, call Call#3 Retry#0 ClientProtocol.mkdirs from 192.0.2.7:50412: Name node is in safe mode.'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: hdfs_namenode
      message: 'IPC Server handler 4 on default port 8020, call Call#3 Retry#0 ClientProtocol.mkdirs from 192.0.2.7:50412: Name node is in safe mode.'
      attributes:
        timestamp: 1741064767089
        level: INFO
        logger:
          name: ipc.Server
        network:
          client:
            ip: 192.0.2.7
            port: 50412
  - name: compact date
    line: '090304 050607 35 INFO dfs.FSNamesystem: BLOCK* NameSystem.delete: blk_-42 is added to invalidSet of 192.0.2.1:50010'
    expect:
      timestamp: '2009-03-04T05:06:07.000Z'
      status: info
      source: hdfs_namenode
      message: 'BLOCK* NameSystem.delete: blk_-42 is added to invalidSet of 192.0.2.1:50010'
      attributes:
        timestamp: 1236143167000
        logger:
          thread_id: 35
          name: dfs.FSNamesystem
        level: INFO
        hdfs:
          block_id: blk_-42
  - name: console
    line: '15/03/04 05:06:07 INFO util.GSet: VM type = 64-bit'
    expect:
      timestamp: '2015-03-04T05:06:07.000Z'
      status: info
      source: hdfs_namenode
      message: VM type = 64-bit
      attributes:
        timestamp: 1425445567000
        level: INFO
        logger:
          name: util.GSet
  - name: start-up banner
    line: |-
      2025-03-04 05:06:07,089 INFO org.apache.hadoop.hdfs.server.namenode.NameNode: STARTUP_MSG:
      /*****
      STARTUP_MSG:   version = 3.3.6
      *****/
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: hdfs_namenode
      message: "STARTUP_MSG:\n/*****\nSTARTUP_MSG:   version = 3.3.6\n*****/"
      attributes:
        timestamp: 1741064767089
        level: INFO
        logger:
          name: org.apache.hadoop.hdfs.server.namenode.NameNode
  - name: Amazon EMR
    line: "2025-03-04 05:06:07,089 WARN org.apache.hadoop.ipc.Server (IPC Server handler 3 on 8020): Call failed\norg.apache.hadoop.ipc.RemoteException: Not ready\n\tat org.apache.hadoop.ipc.Client.call(Client.java:1475)"
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: hdfs_namenode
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
      source: hdfs_namenode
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
      source: hdfs_namenode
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
      source: hdfs_namenode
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
      source: hdfs_namenode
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
      source: hdfs_namenode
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
      source: hdfs_namenode
      message: '| main | ERROR | disk is full'
      attributes:
        level: ERROR
        timestamp: 1741057567089
  - name: zone name
    line: 2025-03-04 05:06:07.089 CET FATAL cannot start
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: critical
      source: hdfs_namenode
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
      source: hdfs_namenode
      message: An illegal reflective access operation has occurred
      attributes:
        level: WARNING
  - name: milliseconds since the start
    line: 8500 [main] WARN org.example.Server - Slow start
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      source: hdfs_namenode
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
      source: hdfs_namenode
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
      source: hdfs_namenode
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
      source: hdfs_namenode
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
      source: hdfs_namenode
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
      source: hdfs_namenode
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
