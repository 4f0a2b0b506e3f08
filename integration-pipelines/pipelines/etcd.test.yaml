source: etcd
tests:
  - name: JSON
    line: '{"level":"warn","ts":"2025-03-04T05:06:07.089123+0100","caller":"etcdserver/util.go:170","msg":"apply request took too long","took":"120.5ms"}'
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: warn
      source: etcd
      message: apply request took too long
      attributes:
        level: warn
        ts: 2025-03-04T05:06:07.089123+0100
        caller: etcdserver/util.go:170
        took: 120.5ms
        logger:
          name: etcdserver/util.go
          line: 170
        duration: 1.205E8
  - name: JSON error
    line: '{"level":"panic","ts":"2025-03-04T05:06:07.089Z","logger":"raft","caller":"embed/config_logging.go:169","msg":"rejected connection","remote-addr":"192.0.2.7:50412","error":"EOF","stacktrace":"main.main\n\tmain.go:31"}'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: emergency
      source: etcd
      message: rejected connection
      attributes:
        level: panic
        ts: '2025-03-04T05:06:07.089Z'
        caller: embed/config_logging.go:169
        remote-addr: 192.0.2.7:50412
        etcd:
          logger: raft
        error:
          message: EOF
          stack: "main.main\n\tmain.go:31"
        logger:
          name: embed/config_logging.go
          line: 169
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        severity: emergency
  - name: epoch seconds
    line: '{"level":"info","ts":1741064767.5,"caller":"snapshot/v3_snapshot.go:68","msg":"created temporary db file"}'
    expect:
      timestamp: '2025-03-04T05:06:07.500Z'
      status: info
      source: etcd
      message: created temporary db file
      attributes:
        level: info
        ts: 1.7410647675E9
        caller: snapshot/v3_snapshot.go:68
        logger:
          name: snapshot/v3_snapshot.go
          line: 68
        timestamp: 1.7410647675E12
  - name: slow request
    line: '2019-03-04 05:06:07.089123 W | etcdserver: read-only range request "key:\"/a\" " with result "size:4" took too long (1.5s) to execute'
    expect:
      timestamp: '2019-03-04T05:06:07.089Z'
      status: warn
      source: etcd
      message: read-only range request "key:\"/a\" " with result "size:4" took too long (1.5s) to execute
      attributes:
        timestamp: 1551675967089
        level: W
        logger:
          name: etcdserver
        duration: 1.5E9
  - name: slow sync
    line: '2019-03-04 05:06:07.089123 W | wal: sync duration of 2.25s, expected less than 1s'
    expect:
      timestamp: '2019-03-04T05:06:07.089Z'
      status: warn
      source: etcd
      message: sync duration of 2.25s, expected less than 1s
      attributes:
        timestamp: 1551675967089
        level: W
        logger:
          name: wal
        duration: 2.25E9
  - name: rejected connection
    line: '2019-03-04 05:06:07.089123 I | embed: rejected connection from "192.0.2.7:50412" (error "EOF", ServerName "")'
    expect:
      timestamp: '2019-03-04T05:06:07.089Z'
      status: info
      source: etcd
      message: rejected connection from "192.0.2.7:50412" (error "EOF", ServerName "")
      attributes:
        timestamp: 1551675967089
        level: I
        logger:
          name: embed
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        error:
          message: EOF
  - name: Raft
    line: 'raft2020/03/04 05:06:07 INFO: 8e9e05c52164694d became leader at term 2'
    expect:
      timestamp: '2020-03-04T05:06:07.000Z'
      status: info
      source: etcd
      message: 8e9e05c52164694d became leader at term 2
      attributes:
        logger:
          name: raft
        level: INFO
        timestamp: 1583298367000
  - name: gRPC
    line: 'WARNING: 2020/03/04 05:06:07 grpc: addrConn.createTransport failed to connect'
    expect:
      timestamp: '2020-03-04T05:06:07.000Z'
      status: warn
      source: etcd
      message: addrConn.createTransport failed to connect
      attributes:
        logger:
          name: grpc
        level: WARNING
        timestamp: 1583298367000
  - name: version 2.0
    line: '2015/03/04 05:06:07 etcdserver: published member'
    expect:
      timestamp: '2015-03-04T05:06:07.000Z'
      status: info
      source: etcd
      message: published member
      attributes:
        logger:
          name: etcdserver
        timestamp: 1425445567000
  - name: console
    line: "2025-03-04T05:06:07.089Z\tinfo\tetcdserver/server.go:2042\tpublished local member\t{\"local-member-id\":\"8e9e\"}"
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: etcd
      message: published local member
      attributes:
        timestamp: '2025-03-04T05:06:07.089Z'
        level: info
        caller: etcdserver/server.go:2042
        local-member-id: 8e9e
        logger:
          name: etcdserver/server.go
          line: 2042
  - name: no date
    line: '[WARNING] Deprecated flag is set'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      source: etcd
      message: Deprecated flag is set
      attributes:
        level: WARNING
  - name: klog
    line: E0304 05:06:07.089123       1 client.go:20] dial failed
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: error
      source: etcd
      message: dial failed
      attributes:
        level: E
        timestamp: 1741064767089
        logger:
          thread_id: 1
          name: client.go
          line: 20
  - name: JSON behind a container prefix
    line: 2025-03-04T05:06:07.089Z stderr F {"level":"warn","msg":"Probe failed"}
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: etcd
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
      source: etcd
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
