source: envoy
tests:
  - name: default
    line: '[2025-07-02T09:30:05.310Z] "POST /a?b=1 HTTP/2" 204 - 154 0 226 100 "192.0.2.7" "curl/8.5.0" "id-1" "example.com" "198.51.100.2:80"'
    expect:
      timestamp: '2025-07-02T09:30:05.310Z'
      status: ok
      '@http.method': POST
      '@http.url': /a?b=1
      '@http.version': '2'
      '@http.status_code': 204
      '@http.x_forwarded_for': '192.0.2.7'
      '@http.useragent': curl/8.5.0
      '@http.request_id': id-1
      '@http.host': example.com
      '@http.url_details.path': /a
      '@http.useragent_details.browser.family': curl
      '@http.status_category': ok
      '@network.bytes_read': 154
      '@network.bytes_written': 0
      '@network.client.ip': '192.0.2.7'
      '@duration': 226000000.0
      '@envoy.upstream_time': 100000000.0
      '@envoy.upstream_host': 198.51.100.2:80
  - name: Istio
    line: '[2025-07-02T09:30:05.310Z] "GET /a HTTP/1.1" 503 UC upstream_reset_before_response_started{connection_termination} - "-" 0 95 3 - "203.0.113.9" "curl/8.5.0" "id-1" "web" "198.51.100.2:81" outbound|80||web.shop 198.51.100.9:37132 198.51.100.1:80 192.0.2.7:59375 - default'
    expect:
      timestamp: '2025-07-02T09:30:05.310Z'
      status: error
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.status_code': 503
      '@http.x_forwarded_for': '203.0.113.9'
      '@http.useragent': curl/8.5.0
      '@http.request_id': id-1
      '@http.host': web
      '@http.url_details.path': /a
      '@http.useragent_details.browser.family': curl
      '@http.status_category': error
      '@envoy.response_flags': UC
      '@envoy.response_code_details': upstream_reset_before_response_started{connection_termination}
      '@envoy.upstream_host': 198.51.100.2:81
      '@envoy.upstream_cluster': outbound|80||web.shop
      '@envoy.upstream_local_address': 198.51.100.9:37132
      '@envoy.route': default
      '@network.bytes_read': 0
      '@network.bytes_written': 95
      '@network.client.ip': '192.0.2.7'
      '@network.client.port': 59375
      '@network.destination.ip': '198.51.100.1'
      '@network.destination.port': 80
      '@duration': 3000000.0
  - name: TCP
    line: '[2025-07-02T09:30:05.310Z] "- - -" 0 UF,URX 0 0 1000 - "-" "-" "-" "-" "198.51.100.2:5432"'
    expect:
      timestamp: '2025-07-02T09:30:05.310Z'
      status: info
      '@http.status_code': 0
      '@envoy.response_flags': UF,URX
      '@envoy.upstream_host': 198.51.100.2:5432
      '@network.bytes_read': 0
      '@network.bytes_written': 0
      '@duration': 1000000000.0
  - name: custom format
    line: '[2025-07-02T09:30:05.310Z] "GET / HTTP/1.1" 404 NR route_not_found 0'
    expect:
      timestamp: '2025-07-02T09:30:05.310Z'
      status: warn
      '@http.method': GET
      '@http.url': /
      '@http.version': '1.1'
      '@http.status_code': 404
      '@http.extra_fields': route_not_found 0
      '@http.url_details.path': /
      '@http.status_category': warning
      '@envoy.response_flags': NR
  - name: application
    line: '[2025-07-02 09:30:05.963][26][warning][config] [source/common/config/grpc_stream.h:152] stream closed: 14'
    expect:
      timestamp: '2025-07-02T09:30:05.963Z'
      status: warn
      message: 'stream closed: 14'
      '@process.tid': 26
      '@level': warning
      '@logger.name': config
      '@logger.file': source/common/config/grpc_stream.h
      '@logger.line': 152
  - name: Istio application
    line: "2025-07-02T09:30:05.270118Z\tdebug\tenvoy pool external/envoy/pool.cc:265\t[C1] creating stream"
    expect:
      timestamp: '2025-07-02T09:30:05.270Z'
      status: debug
      message: '[C1] creating stream'
      '@level': debug
      '@logger.name': envoy pool
      '@logger.file': external/envoy/pool.cc
      '@logger.line': 265
  - name: other dated line
    line: '[2025-07-02T09:30:05.310Z] health check passed'
    expect:
      timestamp: '2025-07-02T09:30:05.310Z'
      status: info
      message: health check passed
  - name: other syslog line
    line: 'Jul  2 09:30:05 gw1 envoy[7]: exiting'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      source: envoy
      service: envoy
      host: gw1
      message: exiting
      attributes:
        syslog:
          timestamp: 1751448605000
          hostname: gw1
          appname: envoy
          procid: '7'
  - name: JSON
    line: '{"start_time":"2025-07-02T09:30:05.310Z","method":"GET","path":"/a","protocol":"HTTP/1.1","response_code":502,"duration":12,"downstream_remote_address":"192.0.2.7:5000"}'
    expect:
      timestamp: '2025-07-02T09:30:05.310Z'
      status: error
      '@duration': 12000000.0
      '@http.method': GET
      '@http.url': /a
      '@http.status_code': 502
      '@http.version': '1.1'
      '@http.url_details.path': /a
      '@http.status_category': error
      '@network.client.ip': '192.0.2.7'
      '@network.client.port': 5000
