source: mysql
tests:
  - name: MySQL 8
    line: '2025-03-04T05:06:07.089123Z 0 [System] [MY-010931] [Server] /usr/sbin/mysqld: ready for connections.'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: mysql
      message: '/usr/sbin/mysqld: ready for connections.'
      attributes:
        timestamp: '2025-03-04T05:06:07.089123Z'
        mysql:
          thread_id: 0
          error_code: MY-010931
        level: System
        logger:
          name: Server
        severity: info
  - name: MySQL 5.7
    line: '2025-03-04T05:06:07.089123+01:00 12 [Note] Access denied for user ''ann''@''192.0.2.7'' (using password: YES)'
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: info
      source: mysql
      message: 'Access denied for user ''ann''@''192.0.2.7'' (using password: YES)'
      attributes:
        timestamp: '2025-03-04T05:06:07.089123+01:00'
        mysql:
          thread_id: 12
        level: Note
        db:
          user: ann
        network:
          client:
            ip: 192.0.2.7
        severity: info
  - name: MariaDB
    line: '2025-03-04  5:06:07 31 [Warning] Aborted connection 31 to db: ''shop'' user: ''ann'' host: ''localhost'' (Got timeout reading communication packets)'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: warn
      source: mysql
      message: 'Aborted connection 31 to db: ''shop'' user: ''ann'' host: ''localhost'' (Got timeout reading communication packets)'
      attributes:
        timestamp: 1741064767000
        mysql:
          thread_id: 31
        level: Warning
        db:
          instance: shop
          user: ann
        network:
          client:
            host: localhost
  - name: MySQL 5.5
    line: '150304  5:06:07 [ERROR] Can''t start server: Bind on TCP/IP port: Address already in use'
    expect:
      timestamp: '2015-03-04T05:06:07.000Z'
      status: error
      source: mysql
      message: 'Can''t start server: Bind on TCP/IP port: Address already in use'
      attributes:
        timestamp: 1425445567000
        level: ERROR
  - name: InnoDB thread
    line: |-
      2015-03-04 15:06:07 7f3a5c1fa700 InnoDB: Assertion failure in thread 1
      InnoDB: We intentionally generate a memory trap.
    expect:
      timestamp: '2015-03-04T15:06:07.000Z'
      status: info
      source: mysql
      message: "InnoDB: Assertion failure in thread 1\nInnoDB: We intentionally generate a memory trap."
      attributes:
        timestamp: 1425481567000
        logger:
          thread_name: 7f3a5c1fa700
  - name: mysqld_safe
    line: 150304 15:06:07 mysqld_safe Starting mysqld daemon
    expect:
      timestamp: '2015-03-04T15:06:07.000Z'
      status: info
      source: mysql
      message: mysqld_safe Starting mysqld daemon
      attributes:
        timestamp: 1425481567000
  - name: container entry point
    line: '2025-03-04 05:06:07+00:00 [Note] [Entrypoint]: Switching to dedicated user ''mysql'''
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: mysql
      message: Switching to dedicated user 'mysql'
      attributes:
        timestamp: 1741064767000
        level: Note
        logger:
          name: Entrypoint
        severity: info
  - name: no date
    line: 'InnoDB: Doing recovery'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      source: mysql
      message: 'InnoDB: Doing recovery'
      attributes:
        logger:
          name: InnoDB
  - name: Galera state transfer
    line: 'WSREP_SST: [INFO] Streaming with xbstream (20250304 05:06:07.089)'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: mysql
      message: Streaming with xbstream (20250304 05:06:07.089)
      attributes:
        logger:
          name: WSREP_SST
        level: INFO
        timestamp: 1741064767089
  - name: crash
    line: |-
      05:06:07 UTC - mysqld got signal 11 ;
      Attempting backtrace.
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: critical
      source: mysql
      message: "05:06:07 UTC - mysqld got signal 11 ;\nAttempting backtrace."
      attributes:
        mysql:
          signal: '11'
        severity: critical
  - name: slow query
    line: |-
      # Time: 2025-03-04T05:06:07.089123Z
      # User@Host: ann[ann] @  [192.0.2.7]  Id:    12
      # Query_time: 2.500000  Lock_time: 0.000100 Rows_sent: 1  Rows_examined: 9000
      use shop;
      SET timestamp=1741064764;
      select count(*)
      from orders;
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: mysql
      message: "# Time: 2025-03-04T05:06:07.089123Z\n# User@Host: ann[ann] @  [192.0.2.7]  Id:    12\n# Query_time: 2.500000  Lock_time: 0.000100 Rows_sent: 1  Rows_examined: 9000\nuse shop;\nSET timestamp=1741064764;\nselect count(*)\nfrom orders;"
      attributes:
        timestamp: '2025-03-04T05:06:07.089123Z'
        db:
          user: ann
          instance: shop
          statement: "select count(*)\nfrom orders;"
          operation: SELECT
        network:
          client:
            ip: 192.0.2.7
        mysql:
          thread_id: 12
          slow_query:
            Query_time: 2.5
            Lock_time: 1.0E-4
            Rows_sent: 1
            Rows_examined: 9000
          query_start: 1.741064764E12
        duration: 2.5E9
  - name: MariaDB slow query in local time
    line: |-
      # Time: 250304  6:06:07
      # User@Host: ann[ann] @ localhost []
      # Thread_id: 3  Schema:   QC_hit: No
      # Query_time: 0.250000  Lock_time: 0.000000  Rows_sent: 0  Rows_examined: 0
      SET timestamp=1741064767;
      create database shop;
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: mysql
      message: "# Time: 250304  6:06:07\n# User@Host: ann[ann] @ localhost []\n# Thread_id: 3  Schema:   QC_hit: No\n# Query_time: 0.250000  Lock_time: 0.000000  Rows_sent: 0  Rows_examined: 0\nSET timestamp=1741064767;\ncreate database shop;"
      attributes:
        mysql:
          local_time: 1741068367000
          slow_query:
            QC_hit: 'No'
            Query_time: 0.25
            Lock_time: 0.0
            Rows_sent: 0
            Rows_examined: 0
          query_start: 1.741064767E12
          thread_id: 3
        db:
          user: ann
          statement: create database shop;
          operation: CREATE
        network:
          client:
            host: localhost
        duration: 2.5E8
  - name: slow query without a time
    line: |-
      # User@Host: ann[ann] @ localhost []
      # Thread_id: 3  Schema: shop  QC_hit: No
      # Query_time: 1.000000  Lock_time: 0.000000  Rows_sent: 0  Rows_examined: 0
      SET timestamp=1741064767;
      # administrator command: Quit;
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: mysql
      message: "# User@Host: ann[ann] @ localhost []\n# Thread_id: 3  Schema: shop  QC_hit: No\n# Query_time: 1.000000  Lock_time: 0.000000  Rows_sent: 0  Rows_examined: 0\nSET timestamp=1741064767;\n# administrator command: Quit;"
      attributes:
        db:
          user: ann
          statement: '# administrator command: Quit;'
          instance: shop
        network:
          client:
            host: localhost
        mysql:
          slow_query:
            QC_hit: 'No'
            Query_time: 1.0
            Lock_time: 0.0
            Rows_sent: 0
            Rows_examined: 0
          query_start: 1.741064767E12
          thread_id: 3
        duration: 1.0E9
  - name: time line alone
    line: '# Time: 250304  5:06:07'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: mysql
      message: '# Time: 250304  5:06:07'
      attributes:
        mysql:
          local_time: 1741064767000
  - name: start line alone
    line: SET timestamp=1741064767;
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: mysql
      message: SET timestamp=1741064767;
      attributes:
        mysql:
          query_start: 1.741064767E12
  - name: general log
    line: "2025-03-04T05:06:07.089123Z\t   12 Query\tdelete from carts"
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: mysql
      message: "2025-03-04T05:06:07.089123Z\t   12 Query\tdelete from carts"
      attributes:
        timestamp: '2025-03-04T05:06:07.089123Z'
        mysql:
          thread_id: 12
          command: Query
        db:
          statement: delete from carts
          operation: DELETE
  - name: general log connection
    line: "250304  5:06:07\t     3 Connect\tann@192.0.2.7 on shop using TCP/IP"
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: mysql
      message: "250304  5:06:07\t     3 Connect\tann@192.0.2.7 on shop using TCP/IP"
      attributes:
        timestamp: 1741064767000
        mysql:
          thread_id: 3
          command: Connect
        db:
          user: ann
          instance: shop
        network:
          client:
            ip: 192.0.2.7
  - name: general log without a date
    line: "\t\t     3 Quit\t"
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      source: mysql
      message: "\t\t     3 Quit\t"
      attributes:
        mysql:
          thread_id: 3
          command: Quit
  - name: audit
    line: 20250304 05:06:07,node1,ann,192.0.2.7,12,80,QUERY,shop,'select a, b from t',0
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: mysql
      message: 20250304 05:06:07,node1,ann,192.0.2.7,12,80,QUERY,shop,'select a, b from t',0
      attributes:
        timestamp: 1741064767000
        mysql:
          server_host: node1
          thread_id: 12
          query_id: 80
          return_code: 0
        db:
          user: ann
          instance: shop
          statement: select a, b from t
          operation: SELECT
        network:
          client:
            ip: 192.0.2.7
        evt:
          name: QUERY
  - name: Aurora audit
    line: 1741064767089123,node1,ann,192.0.2.7,12,0,FAILED_CONNECT,,,1045
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: mysql
      message: 1741064767089123,node1,ann,192.0.2.7,12,0,FAILED_CONNECT,,,1045
      attributes:
        timestamp: 1741064767089
        mysql:
          server_host: node1
          thread_id: 12
          query_id: 0
          return_code: 1045
        db:
          user: ann
        network:
          client:
            ip: 192.0.2.7
        evt:
          name: FAILED_CONNECT
  - name: banner
    line: |-
      /usr/sbin/mysqld, Version: 8.0.36 (MySQL Community Server - GPL). started with:
      Tcp port: 3306  Unix socket: /run/mysqld/mysqld.sock
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      source: mysql
      message: "/usr/sbin/mysqld, Version: 8.0.36 (MySQL Community Server - GPL). started with:\nTcp port: 3306  Unix socket: /run/mysqld/mysqld.sock"
      attributes:
        mysql:
          program: /usr/sbin/mysqld
          version: 8.0.36
  - name: JSON error log
    line: '{"prio":2,"err_code":10068,"subsystem":"Server","msg":"CA certificate is self signed.","time":"2025-03-04T05:06:07.089123Z","label":"Warning"}'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: mysql
      message: CA certificate is self signed.
      attributes:
        prio: 2
        err_code: 10068
        time: '2025-03-04T05:06:07.089123Z'
        level: Warning
        logger:
          name: Server
  - name: Percona audit
    line: '{"audit_record":{"name":"Query","timestamp":"2025-03-04T05:06:07 UTC","sqltext":"show tables","user":"ann","ip":"192.0.2.7","db":"shop"}}'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: mysql
      attributes:
        audit_record:
          name: Query
          timestamp: 2025-03-04T05:06:07 UTC
          user: ann
        timestamp: 1741064767000
        db:
          statement: show tables
          user: ann
          instance: shop
          operation: SHOW
        network:
          client:
            ip: 192.0.2.7
  - name: Enterprise audit
    line: '{"timestamp":"2025-03-04 05:06:07","connection_id":12,"account":{"user":"ann"},"login":{"ip":"192.0.2.7"},"general_data":{"query":"SELECT 1"}}'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: mysql
      attributes:
        timestamp: 1741064767000
        connection_id: 12
        account:
          user: ann
        db:
          statement: SELECT 1
          user: ann
          operation: SELECT
        network:
          client:
            ip: 192.0.2.7
  - name: JSON behind a container prefix
    line: 2025-03-04T05:06:07.089Z stderr F {"level":"warn","msg":"Probe failed"}
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: mysql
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
      source: mysql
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
