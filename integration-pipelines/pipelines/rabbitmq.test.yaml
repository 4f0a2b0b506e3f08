source: rabbitmq
tests:
  - name: current
    line: 2025-03-04 05:06:07.089123+01:00 [info] <0.684.0> accepting AMQP connection <0.684.0> (192.0.2.7:50412 -> 192.0.2.1:5672)
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: info
      source: rabbitmq
      message: accepting AMQP connection <0.684.0> (192.0.2.7:50412 -> 192.0.2.1:5672)
      attributes:
        timestamp: 1741061167089
        level: info
        rabbitmq:
          pid: <0.684.0>
          connection: <0.684.0>
        network:
          client:
            ip: 192.0.2.7
            port: 50412
          destination:
            ip: 192.0.2.1
            port: 5672
  - name: version 3.8
    line: |-
      2020-03-04 05:06:07.089 [warning] <0.684.0> closing AMQP connection <0.684.0> (192.0.2.7:50412 -> 192.0.2.1:5672, vhost: '/', user: 'ann'):
      client unexpectedly closed TCP connection
    expect:
      timestamp: '2020-03-04T05:06:07.089Z'
      status: warn
      source: rabbitmq
      message: "closing AMQP connection <0.684.0> (192.0.2.7:50412 -> 192.0.2.1:5672, vhost: '/', user: 'ann'):\nclient unexpectedly closed TCP connection"
      attributes:
        timestamp: 1583298367089
        level: warning
        rabbitmq:
          pid: <0.684.0>
          connection: <0.684.0>
          vhost: /
        network:
          client:
            ip: 192.0.2.7
            port: 50412
          destination:
            ip: 192.0.2.1
            port: 5672
        usr:
          name: ann
  - name: coloured
    line: "\e[38;5;160m2025-03-04 05:06:07.089123+00:00 [erro] <0.684.0> PLAIN login refused: user 'ann' - invalid credentials\e[0m"
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: error
      source: rabbitmq
      message: 'PLAIN login refused: user ''ann'' - invalid credentials'
      attributes:
        timestamp: 1741064767089
        level: erro
        rabbitmq:
          pid: <0.684.0>
        usr:
          name: ann
  - name: authenticated
    line: '2025-03-04 05:06:07.089123+00:00 [info] <0.684.0> connection <0.684.0> ([2001:db8::7]:50412 -> [2001:db8::1]:5672): user ''ann'' authenticated and granted access to vhost ''shop'''
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: rabbitmq
      message: 'connection <0.684.0> ([2001:db8::7]:50412 -> [2001:db8::1]:5672): user ''ann'' authenticated and granted access to vhost ''shop'''
      attributes:
        timestamp: 1741064767089
        level: info
        rabbitmq:
          pid: <0.684.0>
          connection: <0.684.0>
          vhost: shop
        network:
          client:
            ip: 2001:db8::7
            port: 50412
          destination:
            ip: 2001:db8::1
            port: 5672
        usr:
          name: ann
  - name: report
    line: |-
      =ERROR REPORT==== 4-Mar-2016::05:06:07 ===
      Mnesia is overloaded
    expect:
      timestamp: '2016-03-04T05:06:07.000Z'
      status: error
      source: rabbitmq
      message: Mnesia is overloaded
      attributes:
        timestamp: 1457067967000
        level: ERROR
  - name: crash log
    line: |-
      2020-03-04 05:06:07 =SUPERVISOR REPORT====
           Context:    child_terminated
    expect:
      timestamp: '2020-03-04T05:06:07.000Z'
      status: error
      source: rabbitmq
      message: 'Context:    child_terminated'
      attributes:
        timestamp: 1583298367000
        level: SUPERVISOR
        severity: error
  - name: JSON
    line: '{"time":"2025-03-04 05:06:07.089123+01:00","level":"error","msg":"Node is down","pid":"<0.684.0>"}'
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: error
      source: rabbitmq
      message: Node is down
      attributes:
        time: '2025-03-04 05:06:07.089123+01:00'
        level: error
        pid: <0.684.0>
        timestamp: 1741061167089
  - name: date alone
    line: 2025-03-04 05:06:07 Waiting for peers
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: rabbitmq
      message: Waiting for peers
      attributes:
        timestamp: 1741064767000
  - name: JSON behind a container prefix
    line: 2025-03-04T05:06:07.089Z stderr F {"level":"warn","msg":"Probe failed"}
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: rabbitmq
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
      source: rabbitmq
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
