source: nginx-ingress-controller
tests:
  - name: access
    line: 192.0.2.7 - - [02/Jul/2025:11:30:05 +0200] "GET /a HTTP/2.0" 200 28 "-" "curl/8.5.0" 60 0.004 [shop-web-80] [] 198.51.100.2:8080 28 0.004 200 0123456789abcdef0123456789abcdef
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: ok
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 28
      '@network.bytes_read': 60
      '@http.method': GET
      '@http.url': /a
      '@http.version': '2.0'
      '@http.status_code': 200
      '@http.useragent': curl/8.5.0
      '@http.request_id': 0123456789abcdef0123456789abcdef
      '@http.url_details.path': /a
      '@http.useragent_details.browser.family': curl
      '@http.status_category': ok
      '@duration': 4000000.0
      '@ingress.upstream.name': shop-web-80
      '@ingress.upstream.address': 198.51.100.2:8080
      '@ingress.upstream.response_length': '28'
      '@ingress.upstream.response_time': '0.004'
      '@ingress.upstream.status': '200'
  - name: old format with a retry
    line: 192.0.2.7 - [192.0.2.7] - - [02/Jul/2025:09:30:05 +0000] "GET /a HTTP/1.1" 502 28 "-" "-" 60 0.5 [shop-web-80] 198.51.100.2:80, 198.51.100.3:80 0, 0 0.1, 0.4 502, 502
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: error
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 28
      '@network.bytes_read': 60
      '@http.x_forwarded_for': '192.0.2.7'
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.status_code': 502
      '@http.url_details.path': /a
      '@http.status_category': error
      '@duration': 500000000.0
      '@ingress.upstream.name': shop-web-80
      '@ingress.upstream.address': 198.51.100.2:80, 198.51.100.3:80
      '@ingress.upstream.response_length': 0, 0
      '@ingress.upstream.response_time': 0.1, 0.4
      '@ingress.upstream.status': 502, 502
  - name: combined
    line: 192.0.2.7 - - [02/Jul/2025:11:30:05 +0200] "GET /healthz HTTP/1.1" 200 0 "-" "kube-probe/1.30" "-"
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: ok
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 0
      '@http.method': GET
      '@http.url': /healthz
      '@http.version': '1.1'
      '@http.status_code': 200
      '@http.useragent': kube-probe/1.30
      '@http.url_details.path': /healthz
      '@http.useragent_details.browser.family': Other
      '@http.status_category': ok
  - name: controller
    line: W0702 09:30:05.123456       7 controller.go:1214] Service "shop/web" does not have any active Endpoint.
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: warn
      message: Service "shop/web" does not have any active Endpoint.
      '@level': W
      '@process.tid': 7
      '@logger.file': controller.go
      '@logger.line': 1214
  - name: error
    line: '2025/07/02 09:30:05 [error] 31#31: *7 connect() failed (111: Connection refused) while connecting to upstream, client: 192.0.2.7, server: example.com, request: "GET /up HTTP/1.1", upstream: "http://198.51.100.2:81/up", host: "example.com"'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: error
      message: 'connect() failed (111: Connection refused) while connecting to upstream, client: 192.0.2.7, server: example.com, request: "GET /up HTTP/1.1", upstream: "http://198.51.100.2:81/up", host: "example.com"'
      '@level': error
      '@process.pid': 31
      '@process.tid': 31
      '@nginx.connection': 7
      '@nginx.server': example.com
      '@nginx.upstream': http://198.51.100.2:81/up
      '@network.client.ip': '192.0.2.7'
      '@http.method': GET
      '@http.url': /up
      '@http.version': '1.1'
      '@http.host': example.com
      '@http.url_details.path': /up
  - name: start-up
    line: 'nginx: [warn] duplicate extension "wasm"'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      message: duplicate extension "wasm"
      '@level': warn
  - name: stream
    line: '[192.0.2.7] [02/Jul/2025:09:30:05 +0000] TCP 200 51 20 1.500'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: ok
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 51
      '@network.bytes_read': 20
      '@nginx.protocol': TCP
      '@http.status_code': 200
      '@http.status_category': ok
      '@duration': 1500000000.0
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
  - name: banner
    line: |-
      ------------------------------
      NGINX Ingress controller
        Release:       v1.11.2
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      message: |-
        NGINX Ingress controller
          Release:       v1.11.2
      '@ingress.release': v1.11.2
  - name: other syslog line
    line: 'Jul  2 09:30:05 node1 ingress[7]: stopping'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      source: nginx-ingress-controller
      service: ingress
      host: node1
      message: stopping
      attributes:
        syslog:
          timestamp: 1751448605000
          hostname: node1
          appname: ingress
          procid: '7'
  - name: JSON
    line: '{"time":"2025-07-02T11:30:05+02:00","remote_addr":"192.0.2.7","remote_user":"-","request":"GET /a HTTP/1.1","status":499,"request_time":1.5}'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      '@network.client.ip': '192.0.2.7'
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.status_code': 499
      '@http.url_details.path': /a
      '@http.status_category': warning
      '@duration': 1500000000.0
