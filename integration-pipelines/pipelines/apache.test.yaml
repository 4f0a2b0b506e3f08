source: apache
tests:
  - name: combined
    line: 192.0.2.7 - - [02/Jul/2025:11:30:05 +0200] "GET /a HTTP/1.1" 200 612 "-" "curl/8.5.0"
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: ok
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 612
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.status_code': 200
      '@http.useragent': curl/8.5.0
      '@http.url_details.path': /a
      '@http.useragent_details.browser.family': curl
      '@http.status_category': ok
  - name: extra field
    line: 192.0.2.7 - - [02/Jul/2025:11:30:05 +0200] "GET /a HTTP/1.1" 200 612 "https://example.com/" "curl/8.5.0" 1532
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: ok
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 612
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.status_code': 200
      '@http.referer': https://example.com/
      '@http.useragent': curl/8.5.0
      '@http.extra_fields': '1532'
      '@http.url_details.path': /a
      '@http.useragent_details.browser.family': curl
      '@http.status_category': ok
  - name: common with a host name
    line: client.example.net - - [02/Jul/2025:05:30:05 -0400] "GET /a" 304 -
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: notice
      '@network.client.ip': client.example.net
      '@http.method': GET
      '@http.url': /a
      '@http.status_code': 304
      '@http.url_details.path': /a
      '@http.status_category': notice
  - name: virtual host
    line: www.example.com:443 2001:db8::1 - "" [02/Jul/2025:09:30:05 +0000] "-" 408 0 "-" "-"
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      '@network.client.ip': 2001:db8::1
      '@network.destination.port': 443
      '@network.bytes_written': 0
      '@http.host': www.example.com
      '@http.status_code': 408
      '@http.status_category': warning
  - name: forwarded list and cut agent
    line: 192.0.2.7, 198.51.100.1 - - [02/Jul/2025:09:30:05 +0000] "GET /\"a\" HTTP/1.1" 404 1 "-" "Mozilla/5.0 (compat
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 1
      '@http.x_forwarded_for': '198.51.100.1'
      '@http.method': GET
      '@http.url': /\"a\"
      '@http.version': '1.1'
      '@http.status_code': 404
      '@http.useragent': Mozilla/5.0 (compat
      '@http.url_details.path': /\"a\"
      '@http.useragent_details.browser.family': Other
      '@http.status_category': warning
  - name: error of 2.4
    line: '[Wed Jul 02 09:30:05.123456 2025] [proxy:error] [pid 12:tid 140] (111)Connection refused: [client 192.0.2.7:51234] AH00957: failed, referer: https://example.com/'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: error
      message: 'AH00957: failed, referer: https://example.com/'
      '@logger.name': proxy
      '@level': error
      '@process.pid': 12
      '@process.tid': 140
      '@apache.os_error.code': 111
      '@apache.os_error.text': Connection refused
      '@network.client.ip': '192.0.2.7'
      '@network.client.port': 51234
      '@error.code': AH00957
      '@http.referer': https://example.com/
  - name: error of 2.2
    line: '[Wed Jul  2 09:30:05 2025] [warn] [client 2001:db8::1] File does not exist: /srv/a'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      message: 'File does not exist: /srv/a'
      '@level': warn
      '@network.client.ip': 2001:db8::1
  - name: SSL request
    line: '[02/Jul/2025:09:30:05 +0000] 192.0.2.7 TLSv1.3 TLS_AES_256_GCM_SHA384 "GET / HTTP/1.1" 45'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 45
      '@tls.version': TLSv1.3
      '@tls.cipher': TLS_AES_256_GCM_SHA384
      '@http.method': GET
      '@http.url': /
      '@http.version': '1.1'
      '@http.url_details.path': /
  - name: start-up
    line: 'AH00558: apache2: Could not reliably determine the server''s fully qualified domain name'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      '@error.code': AH00558
  - name: custom order
    line: 192.0.2.7 - - [02/Jul/2025:11:30:05 +0200] 443 12 "GET / HTTP/1.1" 500 3
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: error
      '@network.client.ip': '192.0.2.7'
      '@http.method': GET
      '@http.url': /
      '@http.version': '1.1'
      '@http.status_code': 500
      '@http.extra_fields': 443 12 "GET / HTTP/1.1" 500 3
      '@http.url_details.path': /
      '@http.status_category': error
  - name: date first
    line: '[02/Jul/2025:11:30:05 +0200] 192.0.2.7 - - "GET /a HTTP/1.1" 404 1'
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
    line: 'Jul  2 09:30:05 web1 apachectl[7]: Action ''start'' failed.'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      source: apache
      service: apachectl
      host: web1
      message: Action 'start' failed.
      attributes:
        syslog:
          timestamp: 1751448605000
          hostname: web1
          appname: apachectl
          procid: '7'
  - name: JSON
    line: '{"time":"[02/Jul/2025:11:30:05 +0200]","remoteIP":"192.0.2.7","request":"GET /a HTTP/1.1","status":"404"}'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      '@network.client.ip': '192.0.2.7'
      '@http.url': /a
      '@http.method': GET
      '@http.version': '1.1'
      '@http.status_code': 404
      '@http.url_details.path': /a
      '@http.status_category': warning
