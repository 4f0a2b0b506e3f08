source: elb
tests:
  - name: application
    line: h2 2025-07-02T09:30:05.186641Z app/shop/0123abcd 192.0.2.7:2817 198.51.100.2:80 0.001 0.048 0.000 200 200 34 366 "GET https://example.com:443/a HTTP/2.0" "curl/8.5.0" ECDHE-RSA-AES128-GCM-SHA256 TLSv1.2 arn:aws:elasticloadbalancing:eu-west-1:111122223333:targetgroup/web/01 "Root=1-01-ab" "example.com" "-" 1 2025-07-02T09:30:05.137000Z "forward" "-" "-" "198.51.100.2:80" "200" "-" "-" TID_01 "-" "-" "-"
    expect:
      timestamp: '2025-07-02T09:30:05.186Z'
      status: ok
      '@elb.type': h2
      '@elb.name': app/shop/0123abcd
      '@elb.time.request': 1000000.0
      '@elb.time.target': 48000000.0
      '@elb.time.response': 0.0
      '@elb.target_status_code': 200
      '@elb.target_group_arn': arn:aws:elasticloadbalancing:eu-west-1:111122223333:targetgroup/web/01
      '@elb.trace_id': Root=1-01-ab
      '@elb.rule_priority': 1
      '@elb.request_creation_time': '2025-07-02T09:30:05.137000Z'
      '@elb.actions': forward
      '@elb.targets': 198.51.100.2:80
      '@elb.target_status_codes': '200'
      '@elb.connection_id': TID_01
      '@network.client.ip': '192.0.2.7'
      '@network.client.port': 2817
      '@network.destination.ip': '198.51.100.2'
      '@network.destination.port': 80
      '@network.bytes_read': 34
      '@network.bytes_written': 366
      '@http.status_code': 200
      '@http.method': GET
      '@http.url': https://example.com:443/a
      '@http.version': '2.0'
      '@http.useragent': curl/8.5.0
      '@http.extra_fields': '"-" "-" "-"'
      '@http.url_details.path': /a
      '@http.useragent_details.browser.family': curl
      '@http.status_category': ok
      '@tls.cipher': ECDHE-RSA-AES128-GCM-SHA256
      '@tls.version': TLSv1.2
      '@tls.server_name': example.com
      '@duration': 49000000.0
  - name: no target
    line: http 2025-07-02T09:30:05.186641Z app/shop/0123abcd 2001:db8::1:2817 - -1 -1 -1 400 - 0 272 "- http://example.com:80- -" "-" - - - "-" "-" "-" - 2025-07-02T09:30:05.137000Z "-" "-" "-"
    expect:
      timestamp: '2025-07-02T09:30:05.186Z'
      status: warn
      '@elb.type': http
      '@elb.name': app/shop/0123abcd
      '@elb.request_creation_time': '2025-07-02T09:30:05.137000Z'
      '@network.client.ip': 2001:db8::1
      '@network.client.port': 2817
      '@network.bytes_read': 0
      '@network.bytes_written': 272
      '@http.status_code': 400
      '@http.url': http://example.com:80-
      '@http.url_details.path': ''
      '@http.status_category': warning
  - name: classic
    line: 2025-07-02T09:30:05.945958Z shop 192.0.2.7:2817 198.51.100.2:80 0.000073 0.001048 0.000057 504 0 0 29 "GET http://example.com:80/ HTTP/1.1" "curl/8.5.0" - -
    expect:
      timestamp: '2025-07-02T09:30:05.945Z'
      status: error
      '@elb.name': shop
      '@elb.time.request': 73000.0
      '@elb.time.target': 1048000.0000000001
      '@elb.time.response': 57000.0
      '@elb.target_status_code': 0
      '@network.client.ip': '192.0.2.7'
      '@network.client.port': 2817
      '@network.destination.ip': '198.51.100.2'
      '@network.destination.port': 80
      '@network.bytes_read': 0
      '@network.bytes_written': 29
      '@http.status_code': 504
      '@http.method': GET
      '@http.url': http://example.com:80/
      '@http.version': '1.1'
      '@http.useragent': curl/8.5.0
      '@http.url_details.path': /
      '@http.useragent_details.browser.family': curl
      '@http.status_category': error
      '@duration': 1178000.0
  - name: classic TCP
    line: 2025-07-02T09:30:05.945958Z shop 192.0.2.7:2817 198.51.100.2:80 0.001069 0.000028 0.000041 - - 82 305 "- - - " "-" - -
    expect:
      timestamp: '2025-07-02T09:30:05.945Z'
      status: info
      '@elb.name': shop
      '@elb.time.request': 1069000.0
      '@elb.time.target': 28000.0
      '@elb.time.response': 41000.0
      '@network.client.ip': '192.0.2.7'
      '@network.client.port': 2817
      '@network.destination.ip': '198.51.100.2'
      '@network.destination.port': 80
      '@network.bytes_read': 82
      '@network.bytes_written': 305
      '@duration': 1138000.0
  - name: network
    line: tls 2.0 2025-07-02T09:30:05 net/shop/0123 ab01 192.0.2.7:51341 198.51.100.1:443 5 2 98 246 - arn:aws:acm:eu-west-1:111122223333:certificate/01 - ECDHE-RSA-AES128-SHA tlsv12 - example.com h2 h2 "h2","http/1.1" 2025-07-02T09:30:04
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      '@elb.type': tls
      '@elb.log_version': '2.0'
      '@elb.name': net/shop/0123
      '@elb.listener': ab01
      '@elb.time.handshake': 2000000.0
      '@elb.certificate_arn': arn:aws:acm:eu-west-1:111122223333:certificate/01
      '@elb.alpn.frontend': h2
      '@elb.alpn.backend': h2
      '@elb.alpn.client_preferences': '"h2","http/1.1"'
      '@elb.connection_creation_time': '2025-07-02T09:30:04'
      '@network.client.ip': '192.0.2.7'
      '@network.client.port': 51341
      '@network.destination.ip': '198.51.100.1'
      '@network.destination.port': 443
      '@network.bytes_read': 98
      '@network.bytes_written': 246
      '@duration': 5000000.0
      '@tls.cipher': ECDHE-RSA-AES128-SHA
      '@tls.version': tlsv12
      '@tls.server_name': example.com
  - name: connection
    line: 2025-07-02T09:30:05.123456Z 192.0.2.7 36280 443 TLSv1.2 ECDHE-RSA-AES128-GCM-SHA256 0.036 "CN=client.example.com" NotBefore=2025-01-01T00:00:00Z;NotAfter=2026-01-01T00:00:00Z 0A1B Success TID_01
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: info
      '@network.client.ip': '192.0.2.7'
      '@network.client.port': 36280
      '@network.destination.port': 443
      '@tls.version': TLSv1.2
      '@tls.cipher': ECDHE-RSA-AES128-GCM-SHA256
      '@tls.client.subject': CN=client.example.com
      '@tls.client.validity': NotBefore=2025-01-01T00:00:00Z;NotAfter=2026-01-01T00:00:00Z
      '@tls.client.serial': 0A1B
      '@tls.client.verification': Success
      '@elb.time.handshake': 36000000.0
      '@elb.connection_id': TID_01
