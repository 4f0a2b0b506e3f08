source: haproxy
tests:
  - name: HTTP
    line: 'Jul  2 09:30:06 lb1 haproxy[14]: 192.0.2.7:33317 [02/Jul/2025:09:30:05.655] web~ app/s1 10/0/30/69/109 200 2750 - - ---- 1/1/1/1/0 0/0 {example.com|curl} {} "GET /a HTTP/1.1" 0/0000000000000000/0/0/0 example.com/TLSv1.3/TLS_AES_128_GCM_SHA256'
    expect:
      timestamp: '2025-07-02T09:30:05.655Z'
      status: ok
      source: haproxy
      service: haproxy
      host: lb1
      message: 192.0.2.7:33317 [02/Jul/2025:09:30:05.655] web~ app/s1 10/0/30/69/109 200 2750 - - ---- 1/1/1/1/0 0/0 {example.com|curl} {} "GET /a HTTP/1.1" 0/0000000000000000/0/0/0 example.com/TLSv1.3/TLS_AES_128_GCM_SHA256
      attributes:
        syslog:
          timestamp: 1751448606000
          hostname: lb1
          appname: haproxy
          procid: '14'
        network:
          client:
            ip: 192.0.2.7
            port: 33317
          bytes_written: 2750
        logged_at: 1751448605655
        haproxy:
          frontend: web~
          backend: app
          server: s1
          time:
            request: 1.0E7
            queue: 0.0
            connect: 3.0E7
            response: 6.9E7
          termination_state: '----'
          connections:
            active: 1
            frontend: 1
            backend: 1
            server: 1
          retries: 0
          queue:
            server: 0
            backend: 0
          request_headers: example.com|curl
        duration: 1.09E8
        http:
          status_code: 200
          method: GET
          url: /a
          version: '1.1'
          url_details:
            path: /a
          status_category: ok
        tls:
          server_name: example.com
          version: TLSv1.3
          cipher: TLS_AES_128_GCM_SHA256
  - name: bad request
    line: 2001:db8::1:33317 [02/Jul/2025:09:30:05.655] web web/<NOSRV> -1/-1/-1/-1/+2 400 +187 - - PR-- 1/1/0/0/0 0/0 "<BADREQ>"
    expect:
      timestamp: '2025-07-02T09:30:05.655Z'
      status: warn
      '@network.client.ip': 2001:db8::1
      '@network.client.port': 33317
      '@network.bytes_written': 187
      '@haproxy.frontend': web
      '@haproxy.backend': web
      '@haproxy.server': <NOSRV>
      '@haproxy.termination_state': PR--
      '@haproxy.connections.active': 1
      '@haproxy.connections.frontend': 1
      '@haproxy.connections.backend': 0
      '@haproxy.connections.server': 0
      '@haproxy.retries': 0
      '@haproxy.queue.server': 0
      '@haproxy.queue.backend': 0
      '@haproxy.severity': warning
      '@duration': 2000000.0
      '@http.status_code': 400
      '@http.request_line': <BADREQ>
      '@http.status_category': warning
  - name: TCP
    line: '<134>Jul  2 09:30:06 haproxy[14]: 192.0.2.7:33313 [02/Jul/2025:09:30:05.443] db pg/s1 0/-1/5007 0 SC 0/0/0/0/3 0/0'
    expect:
      timestamp: '2025-07-02T09:30:05.443Z'
      status: error
      source: haproxy
      service: haproxy
      message: 192.0.2.7:33313 [02/Jul/2025:09:30:05.443] db pg/s1 0/-1/5007 0 SC 0/0/0/0/3 0/0
      attributes:
        syslog:
          priority: 134
          timestamp: 1751448606000
          appname: haproxy
          procid: '14'
          facility: 16
          severity: 6
        network:
          client:
            ip: 192.0.2.7
            port: 33313
          bytes_written: 0
        logged_at: 1751448605443
        haproxy:
          frontend: db
          backend: pg
          server: s1
          time:
            queue: 0.0
          termination_state: SC
          connections:
            active: 0
            frontend: 0
            backend: 0
            server: 0
          retries: 3
          queue:
            server: 0
            backend: 0
          severity: error
        duration: 5.007E9
  - name: handshake failure
    line: '192.0.2.7:5000 [02/Jul/2025:09:30:05.001] web/1: SSL handshake failure'
    expect:
      timestamp: '2025-07-02T09:30:05.001Z'
      status: error
      message: SSL handshake failure
      '@network.client.ip': '192.0.2.7'
      '@network.client.port': 5000
      '@haproxy.frontend': web
      '@haproxy.listener': '1'
      '@haproxy.severity': error
      '@error.message': SSL handshake failure
  - name: CLF
    line: 192.0.2.7 - - [02/Jul/2025:09:30:05 +0000] "GET / HTTP/1.1" 503 217 "" "" 5000 12 "web" "app"
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: error
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 217
      '@http.method': GET
      '@http.url': /
      '@http.version': '1.1'
      '@http.status_code': 503
      '@http.extra_fields': 5000 12 "web" "app"
      '@http.url_details.path': /
      '@http.status_category': error
  - name: custom format
    line: 192.0.2.7:5000 [02/Jul/2025:09:30:05.001] web app/s1 0/1/2 404 12 "GET /a HTTP/1.1"
    expect:
      timestamp: '2025-07-02T09:30:05.001Z'
      status: warn
      '@network.client.ip': '192.0.2.7'
      '@network.client.port': 5000
      '@haproxy.frontend': web
      '@haproxy.backend': app
      '@haproxy.server': s1
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.status_code': 404
      '@http.extra_fields': 0/1/2 404 12 "GET /a HTTP/1.1"
      '@http.url_details.path': /a
      '@http.status_category': warning
  - name: connection
    line: 'Jul  2 09:30:05 lb1 haproxy[14]: Connect from 192.0.2.7:5000 to 198.51.100.1:80 (web/HTTP)'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      source: haproxy
      service: haproxy
      host: lb1
      message: Connect from 192.0.2.7:5000 to 198.51.100.1:80 (web/HTTP)
      attributes:
        syslog:
          timestamp: 1751448605000
          hostname: lb1
          appname: haproxy
          procid: '14'
        network:
          client:
            ip: 192.0.2.7
            port: 5000
          destination:
            ip: 198.51.100.1
            port: 80
        haproxy:
          frontend: web
          mode: HTTP
  - name: process
    line: '[ALERT]    (32) : backend ''app'' has no server available!'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: alert
      message: backend 'app' has no server available!
      '@level': ALERT
      '@process.pid': 32
      '@haproxy.backend': app
      '@haproxy.state': no server
      '@haproxy.severity': error
  - name: proxy started
    line: 'Jul 02 09:30:05 haproxy: Proxy web started.'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      source: haproxy
      service: haproxy
      message: Proxy web started.
      attributes:
        syslog:
          timestamp: 1751448605000
          appname: haproxy
        haproxy:
          proxy: web
          state: started
  - name: server down
    line: '2025-07-02T11:30:05.123456+02:00 lb1 haproxy[14]: Server app/s2 is DOWN, reason: Layer4 timeout'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: error
      source: haproxy
      service: haproxy
      host: lb1
      message: 'Server app/s2 is DOWN, reason: Layer4 timeout'
      attributes:
        syslog:
          timestamp: '2025-07-02T11:30:05.123456+02:00'
          hostname: lb1
          appname: haproxy
          procid: '14'
        haproxy:
          backend: app
          server: s2
          state: DOWN
          severity: error
  - name: other syslog line
    line: 'Jul  2 09:30:05 lb1 haproxy[14]: Loading success.'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      source: haproxy
      service: haproxy
      host: lb1
      message: Loading success.
      attributes:
        syslog:
          timestamp: 1751448605000
          hostname: lb1
          appname: haproxy
          procid: '14'
