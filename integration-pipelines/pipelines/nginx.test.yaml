source: nginx
tests:
  - name: combined
    line: 192.0.2.7 - ann [02/Jul/2025:11:30:05 +0200] "GET /a?b=1 HTTP/1.1" 200 612 "https://example.com/" "curl/8.5.0"
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: ok
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 612
      '@usr.name': ann
      '@http.method': GET
      '@http.url': /a?b=1
      '@http.version': '1.1'
      '@http.status_code': 200
      '@http.referer': https://example.com/
      '@http.useragent': curl/8.5.0
      '@http.url_details.path': /a
      '@http.useragent_details.browser.family': curl
      '@http.status_category': ok
  - name: extra fields
    line: 2001:db8::1 - - [02/Jul/2025:09:30:05 +0000] "POST /a b HTTP/2.0" 502 0 "-" "a \"q\" b" "198.51.100.1, 198.51.100.2" rt=0.123 uct="0.001"
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: error
      '@network.client.ip': 2001:db8::1
      '@network.bytes_written': 0
      '@http.x_forwarded_for': 198.51.100.1, 198.51.100.2
      '@http.method': POST
      '@http.url': /a b
      '@http.version': '2.0'
      '@http.status_code': 502
      '@http.useragent': a \"q\" b
      '@http.extra_fields': rt=0.123 uct="0.001"
      '@http.url_details.path': /a b
      '@http.useragent_details.browser.family': Other
      '@http.status_category': error
      '@duration': 123000000.0
  - name: binary request
    line: 192.0.2.7 - - [02/Jul/2025:11:30:05 +0200] "\x16\x03\x01" 400 157 "-" "-"
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 157
      '@http.request_line': \x16\x03\x01
      '@http.status_code': 400
      '@http.status_category': warning
  - name: empty request
    line: 192.0.2.7 - ann lee [02/Jul/2025:09:30:05 +0000] "" 400 0 "-" "-"
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 0
      '@usr.name': ann lee
      '@http.status_code': 400
      '@http.status_category': warning
  - name: syslog prefix
    line: 'Jul  2 09:30:06 web1 nginx: example.com 192.0.2.7 - - [02/Jul/2025:11:30:05 +0200] "GET / HTTP/1.1" 304 0'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: notice
      source: nginx
      service: nginx
      host: web1
      message: example.com 192.0.2.7 - - [02/Jul/2025:11:30:05 +0200] "GET / HTTP/1.1" 304 0
      attributes:
        syslog:
          timestamp: 1751448606000
          hostname: web1
          appname: nginx
        network:
          client:
            ip: 192.0.2.7
          bytes_written: 0
        http:
          host: example.com
          method: GET
          url: /
          version: '1.1'
          status_code: 304
          url_details:
            path: /
          status_category: notice
        logged_at: 1751448605000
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
    line: 'nginx: [emerg] unknown directive "lisen" in /etc/nginx/nginx.conf:12'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: emergency
      message: unknown directive "lisen" in /etc/nginx/nginx.conf:12
      '@level': emerg
  - name: stream
    line: 192.0.2.7 [02/Jul/2025:09:30:05 +0000] TCP 200 51 20 1.500 "198.51.100.2:5432"
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: ok
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 51
      '@network.bytes_read': 20
      '@nginx.protocol': TCP
      '@http.status_code': 200
      '@http.extra_fields': '"198.51.100.2:5432"'
      '@http.status_category': ok
      '@duration': 1500000000.0
  - name: entry point
    line: '10-listen-on-ipv6-by-default.sh: info: Getting the checksum'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      message: Getting the checksum
      '@logger.name': 10-listen-on-ipv6-by-default.sh
      '@level': info
  - name: custom order
    line: 192.0.2.7 - - [02/Jul/2025:11:30:05 +0200] https example.com "GET / HTTP/1.1" 404 3
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      '@network.client.ip': '192.0.2.7'
      '@http.method': GET
      '@http.url': /
      '@http.version': '1.1'
      '@http.status_code': 404
      '@http.extra_fields': https example.com "GET / HTTP/1.1" 404 3
      '@http.url_details.path': /
      '@http.status_category': warning
  - name: named fields
    line: addr=192.0.2.7 time="02/Jul/2025:11:30:05 +0200" request="GET /a HTTP/1.1" status=404
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.status_code': 404
      '@http.url_details.path': /a
      '@http.status_category': warning
  - name: other syslog line
    line: '2025-07-02T11:30:05.123456+02:00 web1 nginx[31]: reloading'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: info
      source: nginx
      service: nginx
      host: web1
      message: reloading
      attributes:
        syslog:
          timestamp: '2025-07-02T11:30:05.123456+02:00'
          hostname: web1
          appname: nginx
          procid: '31'
  - name: JSON
    line: '{"time_local":"02/Jul/2025:11:30:05 +0200","remote_addr":"192.0.2.7","remote_user":"ann","request":"GET /a HTTP/1.1","status":"503","body_bytes_sent":"12","request_time":"0.250"}'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: error
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 12
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.status_code': 503
      '@http.url_details.path': /a
      '@http.status_category': error
      '@usr.name': ann
      '@duration': 250000000.0
  - name: JSON with epoch seconds
    line: '{"msec":"1751448605.123","request_method":"GET","request_uri":"/a","status":200}'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: ok
      '@http.method': GET
      '@http.url': /a
      '@http.status_code': 200
      '@http.url_details.path': /a
      '@http.status_category': ok
  - name: behind a CRI header
    line: '2025-07-02T09:30:06.000000001Z stdout F 198.51.100.4 - - [02/Jul/2025:09:30:05 +0000] "GET /a HTTP/1.1" 404 5 "-" "-"'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      source: nginx
      message: 198.51.100.4 - - [02/Jul/2025:09:30:05 +0000] "GET /a HTTP/1.1" 404 5 "-" "-"
      attributes:
        container:
          timestamp: '2025-07-02T09:30:06.000000001Z'
          stream: stdout
        network:
          client:
            ip: 198.51.100.4
          bytes_written: 5
        logged_at: 1751448605000
        http:
          method: GET
          url: /a
          version: '1.1'
          status_code: 404
          url_details:
            path: /a
          status_category: warning
