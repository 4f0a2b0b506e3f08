source: mongodb
tests:
  - name: slow query
    line: '{"t":{"$date":"2025-03-04T05:06:07.089+01:00"},"s":"I",  "c":"COMMAND",  "id":51803,   "ctx":"conn12","msg":"Slow query","attr":{"type":"command","ns":"shop.orders","command":{"find":"orders"},"remote":"192.0.2.7:50412","durationMillis":120}}'
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: info
      source: mongodb
      message: Slow query
      attributes:
        t:
          $date: '2025-03-04T05:06:07.089+01:00'
        id: 51803
        attr:
          type: command
          ns: shop.orders
          command:
            find: orders
          remote: 192.0.2.7:50412
          durationMillis: 120
        level: I
        logger:
          name: COMMAND
          thread_name: conn12
        duration: 1.2E8
        db:
          instance: shop
          operation: find
        mongodb:
          collection: orders
        network:
          client:
            ip: 192.0.2.7
            port: 50412
  - name: failed authentication
    line: '{"t":{"$date":"2025-03-04T05:06:07.089Z"},"s":"I","c":"ACCESS","ctx":"conn12","msg":"Failed to authenticate","attr":{"client":"192.0.2.7:50412","user":"ann","db":"admin","error":"AuthenticationFailed: storedKey mismatch"}}'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: mongodb
      message: Failed to authenticate
      attributes:
        t:
          $date: '2025-03-04T05:06:07.089Z'
        attr:
          client: 192.0.2.7:50412
          user: ann
          db: admin
          error: 'AuthenticationFailed: storedKey mismatch'
        level: I
        logger:
          name: ACCESS
          thread_name: conn12
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        db:
          user: ann
          instance: admin
        error:
          kind: AuthenticationFailed
          message: storedKey mismatch
  - name: slow write
    line: '{"t":{"$date":"2025-03-04T05:06:07.089Z"},"s":"I","c":"WRITE","ctx":"conn12","msg":"Slow query","attr":{"type":"remove","ns":"shop.carts","durationMillis":300}}'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: mongodb
      message: Slow query
      attributes:
        t:
          $date: '2025-03-04T05:06:07.089Z'
        attr:
          type: remove
          ns: shop.carts
          durationMillis: 300
        level: I
        logger:
          name: WRITE
          thread_name: conn12
        duration: 3.0E8
        db:
          instance: shop
          operation: remove
        mongodb:
          collection: carts
  - name: JSON joined with a line of text
    line: |-
      {"t":{"$date":"2025-03-04T05:06:07.089Z"},"s":"W","c":"CONTROL","ctx":"main","msg":"Shutting down"}
      MongoDB init process complete
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: mongodb
      message: Shutting down
      attributes:
        t:
          $date: '2025-03-04T05:06:07.089Z'
        following_lines: MongoDB init process complete
        level: W
        logger:
          name: CONTROL
          thread_name: main
  - name: fatal behind syslog
    line: 'Mar  4 05:06:07 node1 mongod[412]: {"t":{"$date":"2025-03-04T05:06:07.089Z"},"s":"F","c":"-","ctx":"initandlisten","msg":"Fatal assertion"}'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: critical
      source: mongodb
      message: Fatal assertion
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: mongod
          procid: '412'
        t:
          $date: '2025-03-04T05:06:07.089Z'
        level: F
        logger:
          name: '-'
          thread_name: initandlisten
        severity: critical
  - name: connection
    line: '2019-03-04T05:06:07.089-0500 I  NETWORK  [listener] connection accepted from 192.0.2.7:50412 #12 (3 connections now open)'
    expect:
      timestamp: '2019-03-04T10:06:07.089Z'
      status: info
      source: mongodb
      message: 'connection accepted from 192.0.2.7:50412 #12 (3 connections now open)'
      attributes:
        timestamp: 2019-03-04T05:06:07.089-0500
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        level: I
        logger:
          name: NETWORK
          thread_name: listener
  - name: slow command
    line: '2019-03-04T05:06:07.089+0000 I COMMAND  [conn12] command shop.orders appName: "shell" command: find { find: "orders", filter: { n: 1 } } planSummary: COLLSCAN keysExamined:0 docsExamined:900 locks:{ Global: { acquireCount: { r: 2 } } } protocol:op_msg 120ms'
    expect:
      timestamp: '2019-03-04T05:06:07.089Z'
      status: info
      source: mongodb
      message: 'command shop.orders appName: "shell" command: find { find: "orders", filter: { n: 1 } } planSummary: COLLSCAN keysExamined:0 docsExamined:900 locks:{ Global: { acquireCount: { r: 2 } } } protocol:op_msg 120ms'
      attributes:
        timestamp: 2019-03-04T05:06:07.089+0000
        db:
          instance: shop
          operation: find
          statement: '{ find: "orders", filter: { n: 1 } }'
        mongodb:
          collection: orders
          application: shell
          counters:
            keysExamined: 0
            docsExamined: 900
        duration: 1.2E8
        level: I
        logger:
          name: COMMAND
          thread_name: conn12
  - name: slow query of 2.4
    line: 'Tue Mar  4 05:06:07.089 [conn12] query shop.orders query: { n: 1 } ntoreturn:0 nscanned:900 locks(micros) r:1200 nreturned:1 reslen:50 120ms'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: mongodb
      message: 'query shop.orders query: { n: 1 } ntoreturn:0 nscanned:900 locks(micros) r:1200 nreturned:1 reslen:50 120ms'
      attributes:
        timestamp: 1741064767089
        db:
          operation: query
          instance: shop
          statement: '{ n: 1 }'
        mongodb:
          collection: orders
          counters:
            ntoreturn: 0
            nscanned: 900
        duration: 1.2E8
        logger:
          thread_name: conn12
  - name: warning of 2.6
    line: '2015-03-04T05:06:07.089+0000 [initandlisten] warning: soft rlimits too low'
    expect:
      timestamp: '2015-03-04T05:06:07.089Z'
      status: warn
      source: mongodb
      message: 'warning: soft rlimits too low'
      attributes:
        timestamp: 2015-03-04T05:06:07.089+0000
        level: warning
        logger:
          thread_name: initandlisten
  - name: authenticated
    line: 2019-03-04T05:06:07.089+0000 D1 ACCESS   [conn12] Successfully authenticated as principal ann on admin from client 192.0.2.7:50412
    expect:
      timestamp: '2019-03-04T05:06:07.089Z'
      status: debug
      source: mongodb
      message: Successfully authenticated as principal ann on admin from client 192.0.2.7:50412
      attributes:
        timestamp: 2019-03-04T05:06:07.089+0000
        db:
          user: ann
          instance: admin
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        level: D1
        logger:
          name: ACCESS
          thread_name: conn12
  - name: not authenticated
    line: 2019-03-04T05:06:07.089+0000 I ACCESS   [conn12] SASL SCRAM-SHA-1 authentication failed for ann on admin from client 192.0.2.7:50412 ; UserNotFound
    expect:
      timestamp: '2019-03-04T05:06:07.089Z'
      status: info
      source: mongodb
      message: SASL SCRAM-SHA-1 authentication failed for ann on admin from client 192.0.2.7:50412 ; UserNotFound
      attributes:
        timestamp: 2019-03-04T05:06:07.089+0000
        db:
          user: ann
          instance: admin
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        level: I
        logger:
          name: ACCESS
          thread_name: conn12
  - name: date alone
    line: 'Tue Mar  4 05:06:07 dbexit: really exiting now'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: mongodb
      message: 'dbexit: really exiting now'
      attributes:
        timestamp: 1741064767000
  - name: audit
    line: '{"atype":"authenticate","ts":{"$date":"2025-03-04T05:06:07.089+00:00"},"remote":{"ip":"192.0.2.7","port":50412},"users":[{"user":"ann","db":"admin"}],"result":0}'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: mongodb
      attributes:
        atype: authenticate
        ts:
          $date: '2025-03-04T05:06:07.089+00:00'
        remote:
          ip: 192.0.2.7
          port: 50412
        users:
          - user: ann
            db: admin
        result: 0
        evt:
          name: authenticate
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        db:
          user: ann
          instance: admin
  - name: syslog prefix alone
    line: 'Mar  4 05:06:07 node1 mongod[412]: about to fork child process'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: mongodb
      message: about to fork child process
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: mongod
          procid: '412'
