source: traefik
tests:
  - name: access
    line: 192.0.2.7 - ann [02/Jul/2025:09:30:05 +0000] "GET /a HTTP/2.0" 502 11 "-" "-" 42 "web@docker" "http://198.51.100.2:80" 3ms
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: error
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 11
      '@usr.name': ann
      '@http.method': GET
      '@http.url': /a
      '@http.version': '2.0'
      '@http.status_code': 502
      '@http.url_details.path': /a
      '@http.status_category': error
      '@traefik.request_count': 42
      '@traefik.router': web@docker
      '@traefik.server_url': http://198.51.100.2:80
      '@duration': 3000000.0
  - name: no router
    line: 192.0.2.7 - - [02/Jul/2025:09:30:05 +0000] "GET / HTTP/1.1" - - "-" "-" 1 - - 0ms
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      '@network.client.ip': '192.0.2.7'
      '@http.method': GET
      '@http.url': /
      '@http.version': '1.1'
      '@http.url_details.path': /
      '@traefik.request_count': 1
      '@duration': 0.0
  - name: no status in version 1
    line: 192.0.2.7 - - [02/Jul/2025:09:30:05 +0000] "GET /a HTTP/1.1" %!d(<nil>) %!d(<nil>) - "curl/8.5.0" 9 - - 0ms
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      '@network.client.ip': '192.0.2.7'
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.extra_fields': '"GET /a HTTP/1.1" %!d(<nil>) %!d(<nil>) - "curl/8.5.0" 9 - - 0ms'
      '@http.url_details.path': /a
  - name: console
    line: 2025-07-02T11:30:05+02:00 ERR github.com/traefik/traefik/v3/pkg/a.go:12 > Cannot start error="no such file" providerName=file
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: error
      message: Cannot start error="no such file" providerName=file
      '@level': ERR
      '@logger.file': github.com/traefik/traefik/v3/pkg/a.go
      '@logger.line': 12
      '@error.message': no such file
  - name: colours
    line: "\e[90m2025-07-02T09:30:05Z\e[0m \e[32mINF\e[0m Starting provider"
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      message: Starting provider
      '@level': INF
  - name: logfmt
    line: time="2025-07-02T09:30:05Z" level=warning msg="No domain found" routerName=web@docker
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      message: No domain found
      '@level': warning
      '@traefik.routerName': web@docker
  - name: standard logger
    line: '2025/07/02 09:30:05 server.go:3230: http: TLS handshake error'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      message: 'server.go:3230: http: TLS handshake error'
  - name: other syslog line
    line: 'Jul  2 09:30:05 gw1 traefik[7]: stopping'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      source: traefik
      service: traefik
      host: gw1
      message: stopping
      attributes:
        syslog:
          timestamp: 1751448605000
          hostname: gw1
          appname: traefik
          procid: '7'
  - name: JSON
    line: '{"ClientHost":"192.0.2.7","ClientUsername":"ann","DownstreamStatus":404,"Duration":51200,"RequestMethod":"GET","RequestPath":"/a","RequestProtocol":"HTTP/1.1","StartUTC":"2025-07-02T09:30:05.123456789Z","level":"info","msg":"","time":"2025-07-02T09:30:06Z"}'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: warn
      message: ''
      '@network.client.ip': '192.0.2.7'
      '@usr.name': ann
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.status_code': 404
      '@http.url_details.path': /a
      '@http.status_category': warning
      '@duration': 51200
  - name: behind the date of docker logs
    line: '2025-07-02T09:30:06.120Z 2025-07-02T09:30:05Z WRN No default certificate'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      source: traefik
      message: No default certificate
      attributes:
        container:
          timestamp: '2025-07-02T09:30:06.120Z'
        logged_at: '2025-07-02T09:30:05Z'
        level: WRN
