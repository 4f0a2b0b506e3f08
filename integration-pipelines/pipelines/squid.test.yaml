source: squid
tests:
  - name: native
    line: 1751448605.123    180 192.0.2.7 TCP_MISS/200 411 GET http://example.com/a?b ann HIER_DIRECT/198.51.100.2 text/html
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: ok
      '@duration': 180000000.0
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 411
      '@squid.result': TCP_MISS
      '@squid.hierarchy': HIER_DIRECT
      '@squid.peer': '198.51.100.2'
      '@http.status_code': 200
      '@http.method': GET
      '@http.url': http://example.com/a?b
      '@http.content_type': text/html
      '@http.url_details.path': /a
      '@http.status_category': ok
      '@usr.name': ann
  - name: no request
    line: 'Jul  2 09:30:06 proxy1 (squid-1)[7]: 1751448605.001      0 2001:db8::1 NONE_NONE/000 0 - error:transaction-end-before-headers - HIER_NONE/- -'
    expect:
      timestamp: '2025-07-02T09:30:05.001Z'
      status: info
      source: squid
      service: (squid-1)
      host: proxy1
      message: 1751448605.001      0 2001:db8::1 NONE_NONE/000 0 - error:transaction-end-before-headers - HIER_NONE/- -
      attributes:
        syslog:
          timestamp: 1751448606000
          hostname: proxy1
          appname: (squid-1)
          procid: '7'
        logged_at: 1.751448605001E12
        duration: 0.0
        network:
          client:
            ip: 2001:db8::1
          bytes_written: 0
        squid:
          result: NONE_NONE
          hierarchy: HIER_NONE
        http:
          status_code: 0
          url: error:transaction-end-before-headers
          url_details:
            path: error:transaction-end-before-headers
  - name: combined
    line: 192.0.2.7 - - [02/Jul/2025:11:30:05 +0200] "CONNECT example.com:443 HTTP/1.1" 403 3900 "-" "curl/8.5.0" TCP_DENIED:HIER_NONE
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 3900
      '@http.method': CONNECT
      '@http.url': example.com:443
      '@http.version': '1.1'
      '@http.status_code': 403
      '@http.useragent': curl/8.5.0
      '@http.url_details.path': example.com:443
      '@http.useragent_details.browser.family': curl
      '@http.status_category': warning
      '@squid.result': TCP_DENIED
      '@squid.hierarchy': HIER_NONE
  - name: cache log
    line: |-
      2025/07/02 09:30:05 kid1| WARNING: no_suid: setuid(0)
          current master transaction: master54
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      message: |-
        WARNING: no_suid: setuid(0)
            current master transaction: master54
      '@squid.process': kid1
      '@level': WARNING
  - name: store log
    line: 1751448605.123 RELEASE -1 FFFFFFFF 0A000000000000000E0C000001000000  200 1751448605        -1        -1 text/html 3/3 GET http://example.com/
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: info
      '@squid.action': RELEASE
      '@squid.directory': '-1'
      '@squid.file': FFFFFFFF
      '@squid.key': 0A000000000000000E0C000001000000
      '@squid.status_code': 200
      '@squid.object': 1751448605        -1        -1 text/html 3/3
      '@http.method': GET
      '@http.url': http://example.com/
      '@http.url_details.path': /
  - name: custom format
    line: 02/Jul/2025:11:30:05 +0200 12 192.0.2.7 TCP_MISS/503 10
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: error
      '@squid.result': TCP_MISS
      '@http.status_code': 503
      '@http.extra_fields': 12 192.0.2.7 TCP_MISS/503 10
      '@http.status_category': error
  - name: fault without a date
    line: 'FATAL: Bungled /etc/squid/squid.conf line 3'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: emergency
      '@level': FATAL
  - name: other syslog line
    line: 'Jul  2 09:30:05 proxy1 squid[7]: Squid Parent: will start 1 kids'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      source: squid
      service: squid
      host: proxy1
      message: 'Squid Parent: will start 1 kids'
      attributes:
        syslog:
          timestamp: 1751448605000
          hostname: proxy1
          appname: squid
          procid: '7'
