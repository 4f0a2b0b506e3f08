source: pgbouncer
tests:
  - name: client closes
    line: '2025-03-04 05:06:07.089 UTC [412] LOG C-0x55d0c8a1: shop/ann@example.com@192.0.2.7:50412 closing because: client close request (age=12s)'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: pgbouncer
      message: 'C-0x55d0c8a1: shop/ann@example.com@192.0.2.7:50412 closing because: client close request (age=12s)'
      attributes:
        timestamp: 1741064767089
        pgbouncer:
          pid: 412
          connection_id: '0x55d0c8a1'
          close_reason: client close request
        level: LOG
        db:
          instance: shop
          user: ann@example.com
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        duration: 1.2E10
  - name: pooler error
    line: '2025-03-04 05:06:07.089 CEST [412] WARNING C-0x55d0c8a1: (nodb)/(nouser)@[2001:db8::7]:50412 pooler error: no such user'
    expect:
      timestamp: '2025-03-04T03:06:07.089Z'
      status: warn
      source: pgbouncer
      message: 'C-0x55d0c8a1: (nodb)/(nouser)@[2001:db8::7]:50412 pooler error: no such user'
      attributes:
        local_time: 2025-03-04 05:06:07.089 CEST
        timestamp: 1741057567089
        pgbouncer:
          pid: 412
          connection_id: '0x55d0c8a1'
        level: WARNING
        network:
          client:
            ip: 2001:db8::7
            port: 50412
        error:
          message: no such user
  - name: Unix socket
    line: '2025-03-04 05:06:07.089 UTC [412] LOG C-0x55d0c8a1: pgbouncer/ann@unix(77):6432 login attempt: db=pgbouncer user=ann tls=no'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: pgbouncer
      message: 'C-0x55d0c8a1: pgbouncer/ann@unix(77):6432 login attempt: db=pgbouncer user=ann tls=no'
      attributes:
        timestamp: 1741064767089
        pgbouncer:
          pid: 412
          connection_id: '0x55d0c8a1'
        level: LOG
        db:
          instance: pgbouncer
          user: ann
  - name: server behind syslog
    line: 'Mar  4 05:06:07 node1 pgbouncer[412]: S-0x55d0c8b2: shop/ann@192.0.2.1:5432 new connection to server'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: pgbouncer
      message: 'S-0x55d0c8b2: shop/ann@192.0.2.1:5432 new connection to server'
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: pgbouncer
          procid: '412'
        pgbouncer:
          connection_id: '0x55d0c8b2'
        db:
          instance: shop
          user: ann
        network:
          destination:
            ip: 192.0.2.1
            port: 5432
  - name: statistics
    line: '2025-03-04 05:06:07.089 UTC [412] LOG stats: 2 xacts/s, 3 queries/s, 0 client parses/s, 0 server parses/s, 0 binds/s, in 14 B/s, out 154 B/s, xact 1089 us, query 700 us, wait 11 us'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: pgbouncer
      message: 'stats: 2 xacts/s, 3 queries/s, 0 client parses/s, 0 server parses/s, 0 binds/s, in 14 B/s, out 154 B/s, xact 1089 us, query 700 us, wait 11 us'
      attributes:
        timestamp: 1741064767089
        pgbouncer:
          pid: 412
          transactions_per_second: 2
          queries_per_second: 3
          bytes_in_per_second: 14
          bytes_out_per_second: 154
          transaction_micros: 1089
          query_micros: 700
          wait_micros: 11
        level: LOG
  - name: old statistics
    line: '2016-03-04 05:06:07.089 412 LOG Stats: 5 req/s, in 140 b/s, out 900 b/s,query 350 us'
    expect:
      timestamp: '2016-03-04T05:06:07.089Z'
      status: info
      source: pgbouncer
      message: 'Stats: 5 req/s, in 140 b/s, out 900 b/s,query 350 us'
      attributes:
        timestamp: 1457067967089
        pgbouncer:
          pid: 412
          queries_per_second: 5
          bytes_in_per_second: 140
          bytes_out_per_second: 900
          query_micros: 350
        level: LOG
  - name: fatal
    line: '2025-03-04 05:06:07.089 UTC [412] FATAL @src/main.c:900 in function main(): cannot load config file'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: critical
      source: pgbouncer
      message: cannot load config file
      attributes:
        timestamp: 1741064767089
        pgbouncer:
          pid: 412
        level: FATAL
        logger:
          name: src/main.c:900
          method_name: main
        severity: critical
  - name: noise
    line: 2025-03-04 05:06:07.089 UTC [412] NOISE safe_accept(12) = Resource temporarily unavailable
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: debug
      source: pgbouncer
      message: safe_accept(12) = Resource temporarily unavailable
      attributes:
        timestamp: 1741064767089
        pgbouncer:
          pid: 412
        level: NOISE
        severity: debug
  - name: date alone
    line: 2025-03-04 05:06:07 starting up
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: pgbouncer
      message: starting up
      attributes:
        timestamp: 1741064767000
  - name: JSON behind a container prefix
    line: 2025-03-04T05:06:07.089Z stderr F {"level":"warn","msg":"Probe failed"}
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: pgbouncer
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
      source: pgbouncer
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
