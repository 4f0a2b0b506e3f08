source: lighttpd
tests:
  - name: access
    line: 192.0.2.7 www.example.com:8080 - [02/Jul/2025:11:30:05 +0200] "GET /a HTTP/1.1" 404 341 "-" "curl/8.5.0"
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 341
      '@http.host': www.example.com:8080
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.status_code': 404
      '@http.useragent': curl/8.5.0
      '@http.url_details.path': /a
      '@http.useragent_details.browser.family': curl
      '@http.status_category': warning
  - name: virtual host first
    line: www.example.com 192.0.2.7 - - [02/Jul/2025:11:30:05 +0200] "GET /a HTTP/1.1" 200 3
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: ok
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 3
      '@http.host': www.example.com
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.status_code': 200
      '@http.url_details.path': /a
      '@http.status_category': ok
  - name: start-up
    line: '2025-07-02 09:30:05: (server.c.1704) server started (lighttpd/1.4.69)'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      message: server started (lighttpd/1.4.69)
      '@logger.file': server.c
      '@logger.line': 1704
  - name: failure
    line: '2025-07-02 09:30:05: (gw_backend.c.274) establishing connection failed: Connection refused'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: error
      message: 'establishing connection failed: Connection refused'
      '@logger.file': gw_backend.c
      '@logger.line': 274
      '@lighttpd.failure': failed
      '@level': error
  - name: warning through syslog
    line: 'Jul  2 09:30:05 web1 lighttpd[7]: (configfile.c.1289) WARNING: unknown config-key: a.b (ignored)'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      source: lighttpd
      service: lighttpd
      host: web1
      message: 'WARNING: unknown config-key: a.b (ignored)'
      attributes:
        syslog:
          timestamp: 1751448605000
          hostname: web1
          appname: lighttpd
          procid: '7'
        logger:
          file: configfile.c
          line: 1289
        level: warning
  - name: no location
    line: '2025-07-02 09:30:05: reopening logs'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      message: reopening logs
  - name: other syslog line
    line: 'Jul  2 09:30:05 web1 lighttpd[7]: Syntax OK'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      source: lighttpd
      service: lighttpd
      host: web1
      message: Syntax OK
      attributes:
        syslog:
          timestamp: 1751448605000
          hostname: web1
          appname: lighttpd
          procid: '7'
