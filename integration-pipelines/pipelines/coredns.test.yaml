source: coredns
tests:
  - name: query
    line: '[INFO] 192.0.2.7:50412 - 4711 "A IN shop.example.com. udp 45 false 512" NOERROR qr,rd,ra 88 0.000125s'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      source: coredns
      message: '[INFO] 192.0.2.7:50412 - 4711 "A IN shop.example.com. udp 45 false 512" NOERROR qr,rd,ra 88 0.000125s'
      attributes:
        level: INFO
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        dns:
          id: 4711
          question:
            type: A
            class: IN
            name: shop.example.com.
            size: 45
          protocol: udp
          dnssec_ok: false
          buffer_size: 512
          flags:
            rcode: NOERROR
            set:
              - qr
              - rd
              - ra
          answer:
            size: 88
        duration: 125000.0
  - name: query without an answer
    line: 2025-03-04T05:06:07.089123456Z stdout F [INFO] [2001:db8::7]:50412 - 4711 "AAAA IN example.com. tcp 40 true 65535" - - 0 6.5s
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: coredns
      message: '[INFO] [2001:db8::7]:50412 - 4711 "AAAA IN example.com. tcp 40 true 65535" - - 0 6.5s'
      attributes:
        container:
          timestamp: '2025-03-04T05:06:07.089123456Z'
          stream: stdout
        level: INFO
        network:
          client:
            ip: 2001:db8::7
            port: 50412
        dns:
          id: 4711
          question:
            type: AAAA
            class: IN
            name: example.com.
            size: 40
          protocol: tcp
          dnssec_ok: true
          buffer_size: 65535
          answer:
            size: 0
        duration: 6.5E9
  - name: version 1.0
    line: 192.0.2.7 - [04/Mar/2018:05:06:07 +0100] "A IN example.com. udp 40 false 4096" NXDOMAIN qr,aa 120 250.5µs
    expect:
      timestamp: '2018-03-04T04:06:07.000Z'
      status: info
      source: coredns
      message: 192.0.2.7 - [04/Mar/2018:05:06:07 +0100] "A IN example.com. udp 40 false 4096" NXDOMAIN qr,aa 120 250.5µs
      attributes:
        timestamp: 1520136367000
        network:
          client:
            ip: 192.0.2.7
        dns:
          question:
            type: A
            class: IN
            name: example.com.
            size: 40
          protocol: udp
          dnssec_ok: false
          buffer_size: 4096
          flags:
            rcode: NXDOMAIN
            set:
              - qr
              - aa
          answer:
            size: 120
        duration: 250500.0
  - name: version 1.3
    line: 2019-03-04T05:06:07.089Z [INFO] 192.0.2.7:50412 - 4711 "MX IN example.com. udp 40 false 512" NOERROR qr,rd 90 0.002s
    expect:
      timestamp: '2019-03-04T05:06:07.089Z'
      status: info
      source: coredns
      message: 2019-03-04T05:06:07.089Z [INFO] 192.0.2.7:50412 - 4711 "MX IN example.com. udp 40 false 512" NOERROR qr,rd 90 0.002s
      attributes:
        timestamp: '2019-03-04T05:06:07.089Z'
        level: INFO
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        dns:
          id: 4711
          question:
            type: MX
            class: IN
            name: example.com.
            size: 40
          protocol: udp
          dnssec_ok: false
          buffer_size: 512
          flags:
            rcode: NOERROR
            set:
              - qr
              - rd
          answer:
            size: 90
        duration: 2000000.0
  - name: failed query
    line: '[ERROR] plugin/errors: 2 example.com. A: read udp 192.0.2.1:41000->192.0.2.53:53: i/o timeout'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: error
      source: coredns
      message: '[ERROR] plugin/errors: 2 example.com. A: read udp 192.0.2.1:41000->192.0.2.53:53: i/o timeout'
      attributes:
        level: ERROR
        logger:
          name: plugin/errors
        dns:
          error_code: 2
          question:
            name: example.com.
            type: A
        error:
          message: 'read udp 192.0.2.1:41000->192.0.2.53:53: i/o timeout'
  - name: failed query of 1.0
    line: 04/Mar/2018:05:06:07 +0000 [ERROR 0 example.com. A] unreachable backend
    expect:
      timestamp: '2018-03-04T05:06:07.000Z'
      status: error
      source: coredns
      message: 04/Mar/2018:05:06:07 +0000 [ERROR 0 example.com. A] unreachable backend
      attributes:
        timestamp: 1520139967000
        level: ERROR
        dns:
          error_code: 0
          question:
            name: example.com.
            type: A
        error:
          message: unreachable backend
  - name: Kubernetes client
    line: W0304 05:06:07.089123       1 reflector.go:324] failed to list *v1.Service
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: coredns
      message: failed to list *v1.Service
      attributes:
        timestamp: 1741064767089
        level: W
        logger:
          thread_id: 1
          name: reflector.go
          line: 324
  - name: plugin
    line: '2018/03/04 05:06:07 [WARNING] plugin/health: Local health request took more than 1s'
    expect:
      timestamp: '2018-03-04T05:06:07.000Z'
      status: warn
      source: coredns
      message: Local health request took more than 1s
      attributes:
        timestamp: 1520139967000
        level: WARNING
        logger:
          name: plugin/health
  - name: version
    line: CoreDNS-1.11.1
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      source: coredns
      message: CoreDNS-1.11.1
      attributes:
        coredns:
          version: 1.11.1
  - name: zone
    line: .:53
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      source: coredns
      message: .:53
      attributes:
        coredns:
          zone: .
        network:
          destination:
            port: 53
  - name: date alone
    line: 2018/03/04 05:06:07 Reloading
    expect:
      timestamp: '2018-03-04T05:06:07.000Z'
      status: info
      source: coredns
      message: Reloading
      attributes:
        timestamp: 1520139967000
  - name: JSON behind a container prefix
    line: 2025-03-04T05:06:07.089Z stderr F {"level":"warn","msg":"Probe failed"}
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: coredns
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
      source: coredns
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
