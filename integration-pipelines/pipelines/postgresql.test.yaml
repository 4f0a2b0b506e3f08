source: postgresql
tests:
  - name: default prefix
    line: '2025-03-04 05:06:07.089 UTC [412] LOG:  database system is ready to accept connections'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: postgresql
      message: database system is ready to accept connections
      attributes:
        timestamp: 1741064767089
        postgresql:
          pid: 412
        level: LOG
        severity: info
  - name: slow multi-line statement
    line: "2025-03-04 05:06:07.089 CET [412] ann@shop LOG:  duration: 1204.5 ms  statement: /* report */ select *\n\tfrom orders"
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: info
      source: postgresql
      message: "duration: 1204.5 ms  statement: /* report */ select *\n\tfrom orders"
      attributes:
        local_time: 2025-03-04 05:06:07.089 CET
        timestamp: 1741061167089
        postgresql:
          pid: 412
        db:
          user: ann
          instance: shop
          statement: "/* report */ select *\n\tfrom orders"
          operation: SELECT
        level: LOG
        duration: 1.2045E9
        severity: info
  - name: statement of an error
    line: '2025-03-04 05:06:07 -03 [412-2] ann@shop STATEMENT:  insert into t values (1)'
    expect:
      timestamp: '2025-03-04T08:06:07.000Z'
      status: info
      source: postgresql
      message: insert into t values (1)
      attributes:
        local_time: '2025-03-04 05:06:07 -03'
        timestamp: 1741075567000
        postgresql:
          pid: 412
          line_number: 2
        db:
          user: ann
          instance: shop
          statement: insert into t values (1)
          operation: INSERT
        level: STATEMENT
        severity: info
  - name: verbose error
    line: '2025-03-04 05:06:07.089 +0530 [412] ERROR:  42P01: relation "t" does not exist'
    expect:
      timestamp: '2025-03-03T23:36:07.089Z'
      status: error
      source: postgresql
      message: relation "t" does not exist
      attributes:
        local_time: 2025-03-04 05:06:07.089 +0530
        timestamp: 1741044967089
        postgresql:
          pid: 412
          sql_state: 42P01
        level: ERROR
        severity: error
        error:
          message: relation "t" does not exist
          kind: 42P01
  - name: unknown zone
    line: '2025-03-04 05:06:07.089 XYZT [412] WARNING:  there is no transaction in progress'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      source: postgresql
      message: there is no transaction in progress
      attributes:
        local_time: 2025-03-04 05:06:07.089 XYZT
        postgresql:
          pid: 412
        level: WARNING
        severity: warn
  - name: connection
    line: '2025-03-04 05:06:07.089 UTC [412] [unknown]@[unknown] LOG:  connection received: host=2001:db8::7 port=50412'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: postgresql
      message: 'connection received: host=2001:db8::7 port=50412'
      attributes:
        timestamp: 1741064767089
        postgresql:
          pid: 412
        level: LOG
        network:
          client:
            ip: 2001:db8::7
            port: 50412
        severity: info
  - name: Amazon RDS
    line: '2025-03-04 05:06:07 UTC:192.0.2.7(50412):ann@shop:[412]:FATAL:  password authentication failed for user "ann"'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: critical
      source: postgresql
      message: password authentication failed for user "ann"
      attributes:
        timestamp: 1741064767000
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        db:
          user: ann
          instance: shop
        postgresql:
          pid: 412
        level: FATAL
        severity: critical
        error:
          message: password authentication failed for user "ann"
  - name: Amazon RDS without a session
    line: '2025-03-04 05:06:07 UTC::@:[412]:LOG:  checkpoint starting: time'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: postgresql
      message: 'checkpoint starting: time'
      attributes:
        timestamp: 1741064767000
        postgresql:
          pid: 412
        level: LOG
        severity: info
  - name: Azure
    line: '2025-03-04 05:06:07 UTC-10c68a3f.19c-LOG:  connection authorized: user=ann database=shop SSL enabled'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: postgresql
      message: 'connection authorized: user=ann database=shop SSL enabled'
      attributes:
        timestamp: 1741064767000
        postgresql:
          session_id: 10c68a3f.19c
        level: LOG
        db:
          user: ann
          instance: shop
        severity: info
  - name: session prefix
    line: '2025-03-04 05:06:07.089 UTC [412] shop JDBC Driver ann 192.0.2.7 67c68a3f.19c LOG:  execute <unnamed>: UPDATE t SET n = $1'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: postgresql
      message: 'execute <unnamed>: UPDATE t SET n = $1'
      attributes:
        timestamp: 1741064767089
        postgresql:
          pid: 412
          application: JDBC Driver
          session_id: 67c68a3f.19c
        db:
          instance: shop
          user: ann
          statement: UPDATE t SET n = $1
          operation: UPDATE
        network:
          client:
            ip: 192.0.2.7
        level: LOG
        severity: info
  - name: pgBadger
    line: '2025-03-04 05:06:07 EST [412]: [3-1] user=ann,db=shop,app=psql,client=192.0.2.7 LOG:  disconnection: session time: 0:00:01.250 user=ann database=shop host=192.0.2.7 port=50412'
    expect:
      timestamp: '2025-03-04T10:06:07.000Z'
      status: info
      source: postgresql
      message: 'disconnection: session time: 0:00:01.250 user=ann database=shop host=192.0.2.7 port=50412'
      attributes:
        local_time: 2025-03-04 05:06:07 EST
        timestamp: 1741082767000
        postgresql:
          prefix: '[412]: [3-1] user=ann,db=shop,app=psql,client=192.0.2.7'
          pid: 412
          application: psql
          session_time: '0:00:01.250'
        level: LOG
        db:
          user: ann
          instance: shop
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        severity: info
  - name: Red Hat
    line: '< 2015-03-04 05:06:07.089 PST >FATAL:  no pg_hba.conf entry for host "192.0.2.7", user "ann", database "shop", SSL off'
    expect:
      timestamp: '2015-03-04T13:06:07.089Z'
      status: critical
      source: postgresql
      message: no pg_hba.conf entry for host "192.0.2.7", user "ann", database "shop", SSL off
      attributes:
        local_time: 2015-03-04 05:06:07.089 PST
        timestamp: 1425474367089
        level: FATAL
        network:
          client:
            ip: 192.0.2.7
        db:
          user: ann
          instance: shop
        severity: critical
        error:
          message: no pg_hba.conf entry for host "192.0.2.7", user "ann", database "shop", SSL off
  - name: date after the process
    line: '[412] 2025-03-04 05:06:07 UTC DETAIL:  Key (id)=(1) already exists.'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: postgresql
      message: Key (id)=(1) already exists.
      attributes:
        postgresql:
          before_date: '[412] '
        timestamp: 1741064767000
        level: DETAIL
        severity: info
  - name: translated level
    line: '2025-03-04 05:06:07.089 CET [412] FEHLER:  Division durch Null'
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: error
      source: postgresql
      message: Division durch Null
      attributes:
        local_time: 2025-03-04 05:06:07.089 CET
        timestamp: 1741061167089
        postgresql:
          pid: 412
        level: FEHLER
        severity: error
        error:
          message: Division durch Null
  - name: no zone
    line: '2025-03-04 05:06:07 ann shop NOTICE:  table "t" does not exist, skipping'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: notice
      source: postgresql
      message: table "t" does not exist, skipping
      attributes:
        timestamp: 1741064767000
        postgresql:
          prefix: ann shop
        level: NOTICE
        severity: notice
  - name: epoch prefix
    line: '1741064767.500 [412] LOG:  autovacuum launcher started'
    expect:
      timestamp: '2025-03-04T05:06:07.500Z'
      status: info
      source: postgresql
      message: autovacuum launcher started
      attributes:
        timestamp: 1.7410647675E12
        postgresql:
          prefix: '[412]'
          pid: 412
        level: LOG
        severity: info
  - name: svlogd prefix
    line: '2025-03-04_05:06:07.08912 LOG:  autovacuum launcher started'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: postgresql
      message: autovacuum launcher started
      attributes:
        container:
          timestamp: 1741064767089
        level: LOG
        severity: info
  - name: Compose prefix
    line: 'db-1  | 2025-03-04 05:06:07.089 UTC [412] LOG:  autovacuum launcher started'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: postgresql
      message: autovacuum launcher started
      attributes:
        container:
          name: db-1
        timestamp: 1741064767089
        postgresql:
          pid: 412
        level: LOG
        severity: info
  - name: no prefix
    line: 'PANIC:  could not locate a valid checkpoint record'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: emergency
      source: postgresql
      message: could not locate a valid checkpoint record
      attributes:
        level: PANIC
        severity: emergency
        error:
          message: could not locate a valid checkpoint record
  - name: syslog
    line: 'Mar  4 05:06:07 node1 postgres[412]: [7-1] LOG:  AUDIT: SESSION,1,1,READ,SELECT,,,"select a, b from t",<not logged>'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: postgresql
      message: 'AUDIT: SESSION,1,1,READ,SELECT,,,"select a, b from t",<not logged>'
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: postgres
          procid: '412'
        postgresql:
          sequence: 7
          chunk: 1
          audit:
            type: SESSION
            class: READ
            command: SELECT
        level: LOG
        db:
          statement: select a, b from t
          operation: SELECT
        severity: info
  - name: csvlog
    line: |-
      2025-03-04 05:06:07.089 UTC,"ann","shop",412,"192.0.2.7:50412",67c68a3f.19c,5,"INSERT",2025-03-04 05:06:00 UTC,3/4,726,ERROR,23505,"duplicate key value violates unique constraint ""t_pkey""","Key (id)=(1) already exists.",,,,,"insert into t
      values (1,'a')",,,"psql","client backend",,-7311546234598712345
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: error
      source: postgresql
      message: duplicate key value violates unique constraint "t_pkey"
      attributes:
        timestamp: 1741064767089
        db:
          user: ann
          instance: shop
          statement: "insert into t\nvalues (1,'a')"
          operation: INSERT
        postgresql:
          pid: 412
          session_id: 67c68a3f.19c
          line_number: 5
          command_tag: INSERT
          session_start: 2025-03-04 05:06:00 UTC
          virtual_transaction_id: 3/4
          transaction_id: 726
          sql_state: '23505'
          detail: Key (id)=(1) already exists.
          application: psql
          backend_type: client backend
          query_id: '-7311546234598712345'
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        level: ERROR
        severity: error
        error:
          message: duplicate key value violates unique constraint "t_pkey"
          kind: '23505'
  - name: jsonlog
    line: '{"timestamp":"2025-03-04 05:06:07.089 CET","user":"ann","dbname":"shop","pid":412,"remote_host":"192.0.2.7","remote_port":50412,"error_severity":"ERROR","state_code":"22012","message":"division by zero","statement":"select 1/0"}'
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: error
      source: postgresql
      message: division by zero
      attributes:
        timestamp: 1741061167089
        remote_host: 192.0.2.7
        local_time: 2025-03-04 05:06:07.089 CET
        level: ERROR
        db:
          user: ann
          instance: shop
          statement: select 1/0
          operation: SELECT
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        postgresql:
          pid: 412
          sql_state: '22012'
        severity: error
        error:
          message: division by zero
          kind: '22012'
  - name: CloudNativePG
    line: '{"level":"info","ts":"2025-03-04T05:06:08Z","msg":"record","record":{"log_time":"2025-03-04 05:06:07.089 UTC","process_id":"412","connection_from":"192.0.2.7:50412","error_severity":"FATAL","message":"the database system is starting up"}}'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: critical
      source: postgresql
      message: the database system is starting up
      attributes:
        level: FATAL
        ts: '2025-03-04T05:06:08Z'
        record:
          log_time: 2025-03-04 05:06:07.089 UTC
          connection_from: 192.0.2.7:50412
        timestamp: 1741064767089
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        postgresql:
          pid: 412
        severity: critical
        error:
          message: the database system is starting up
  - name: date without a level
    line: 2025-03-04 05:06:07 UTC archive command started
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: postgresql
      message: archive command started
      attributes:
        timestamp: 1741064767000
  - name: JSON behind a container prefix
    line: 2025-03-04T05:06:07.089Z stderr F {"level":"warn","msg":"Probe failed"}
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: postgresql
      message: Probe failed
      attributes:
        container:
          timestamp: '2025-03-04T05:06:07.089Z'
          stream: stderr
        level: warn
        severity: warn
  - name: syslog prefix alone
    line: '<30>Mar  4 05:06:07 node1 start.sh[412]: Starting the service'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: postgresql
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
