source: kong
tests:
  - name: access
    line: '192.0.2.7 - - [02/Jul/2025:11:30:05 +0200] "GET /a HTTP/1.1" 401 26 "-" "curl/8.5.0" kong_request_id: "0123456789abcdef"'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 26
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.status_code': 401
      '@http.useragent': curl/8.5.0
      '@http.request_id': 0123456789abcdef
      '@http.url_details.path': /a
      '@http.useragent_details.browser.family': curl
      '@http.status_category': warning
  - name: plugin error
    line: '2025/07/02 09:30:05 [error] 1262#0: *9 [kong] handler.lua:88 [rate-limiting] failed to connect, client: 192.0.2.7, server: kong, request: "GET /a HTTP/1.1", host: "example.com", request_id: "0123abcd"'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: error
      message: '[kong] handler.lua:88 [rate-limiting] failed to connect, client: 192.0.2.7, server: kong, request: "GET /a HTTP/1.1", host: "example.com", request_id: "0123abcd"'
      '@level': error
      '@process.pid': 1262
      '@process.tid': 0
      '@nginx.connection': 9
      '@nginx.server': kong
      '@network.client.ip': '192.0.2.7'
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.host': example.com
      '@http.request_id': 0123abcd
      '@http.url_details.path': /a
      '@logger.file': handler.lua
      '@logger.line': 88
      '@logger.name': rate-limiting
  - name: start-up
    line: 'nginx: [warn] the "user" directive is ignored'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      message: the "user" directive is ignored
      '@level': warn
  - name: custom order
    line: 192.0.2.7 - - [02/Jul/2025:11:30:05 +0200] https "GET / HTTP/1.1" 404 3
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      '@network.client.ip': '192.0.2.7'
      '@http.method': GET
      '@http.url': /
      '@http.version': '1.1'
      '@http.status_code': 404
      '@http.extra_fields': https "GET / HTTP/1.1" 404 3
      '@http.url_details.path': /
      '@http.status_category': warning
  - name: command line
    line: '2025/07/02 09:30:05 [verbose] Kong: 3.7.1'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: debug
      message: 'Kong: 3.7.1'
      '@level': verbose
  - name: ingress controller
    line: "2025-07-02T09:30:05Z\tinfo\tSuccessfully synced configuration"
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      message: Successfully synced configuration
      '@level': info
  - name: other syslog line
    line: 'Jul  2 09:30:05 gw1 kong[7]: Kong started'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      source: kong
      service: kong
      host: gw1
      message: Kong started
      attributes:
        syslog:
          timestamp: 1751448605000
          hostname: gw1
          appname: kong
          procid: '7'
  - name: logging plugin
    line: '{"started_at":1751448605123,"client_ip":"192.0.2.7","request":{"method":"GET","uri":"/a","size":90},"response":{"status":502,"size":"40"},"latencies":{"request":27},"consumer":{"username":"ann"}}'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: error
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_read': 90
      '@network.bytes_written': 40
      '@http.method': GET
      '@http.url': /a
      '@http.status_code': 502
      '@http.url_details.path': /a
      '@http.status_category': error
      '@usr.name': ann
      '@duration': 27000000.0
