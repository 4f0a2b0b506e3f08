source: go
tests:
  - name: log package
    line: '2025/07/02 09:30:05.123456 main.go:12: Listening'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: info
      message: Listening
      '@logger.file': main.go
      '@logger.line': 12
  - name: default slog
    line: 2025/07/02 09:30:05 WARN Low stock item=7
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      message: Low stock item=7
      '@level': WARN
  - name: slog text
    line: time=2025-07-02T11:30:05.123+02:00 level=ERROR msg="Order \"7\" failed" err="no stock" path=/a
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: error
      message: Order \"7\" failed
      '@level': ERROR
      '@error.message': no stock
      '@go.line': time=2025-07-02T11:30:05.123+02:00 level=ERROR msg="Order \"7\" failed" err="no stock" path=/a
      '@go.fields.time': '2025-07-02T11:30:05.123+02:00'
      '@go.fields.level': ERROR
      '@go.fields.err': no stock
      '@go.fields.path': /a
  - name: go-kit
    line: level=debug ts=2025-07-02T09:30:05.123456789Z caller=main.go:12 msg=ready
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: debug
      message: ready
      '@level': debug
      '@go.fields.level': debug
      '@go.fields.ts': '2025-07-02T09:30:05.123456789Z'
      '@go.fields.caller': main.go:12
      '@go.fields.msg': ready
  - name: zap console
    line: "2025-07-02T11:30:05.123+0200\tERROR\tcart\tshop/cart.go:12\tOrder failed\t{\"item\": 7}\nmain.buy\n\t/srv/cart.go:12"
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: error
      message: Order failed
      '@level': ERROR
      '@logger.name': cart
      '@logger.file': shop/cart.go
      '@logger.line': 12
      '@go.fields.item': 7
      '@error.stack': "main.buy\n\t/srv/cart.go:12"
  - name: klog
    line: E0702 09:30:05.123456       1 cart.go:12] Order failed
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: error
      message: Order failed
      '@level': 'E'
      '@process.tid': 1
      '@logger.file': cart.go
      '@logger.line': 12
  - name: Gin
    line: '[GIN] 2025/07/02 - 09:30:05 | 404 |      51.5µs |       192.0.2.7 | GET      "/a"'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      '@http.status_code': 404
      '@http.method': GET
      '@http.url': /a
      '@http.url_details.path': /a
      '@http.status_category': warning
      '@duration': 51500.0
      '@network.client.ip': '192.0.2.7'
  - name: zerolog console
    line: 9:30AM WRN Low stock item=7
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      message: Low stock item=7
      '@go.clock': 9:30AM
      '@level': WRN
  - name: logrus on a terminal
    line: ERRO[0003] Order failed
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: error
      message: Order failed
      '@level': ERRO
      '@logger.uptime_seconds': 3
  - name: access log
    line: 192.0.2.7 - - [02/Jul/2025:09:30:05 +0000] "GET / HTTP/1.1" 200 3
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: ok
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 3
      '@http.method': GET
      '@http.url': /
      '@http.version': '1.1'
      '@http.status_code': 200
      '@http.url_details.path': /
      '@http.status_category': ok
  - name: hclog
    line: '2025-07-02T09:30:05.123Z [WARN]  agent: Low stock'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: warn
      message: 'agent: Low stock'
      '@level': WARN
  - name: panic
    line: "panic: runtime error: index out of range [3]\n\ngoroutine 1 [running]:\nmain.main()\n\t/srv/main.go:8 +0x1d"
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: emergency
      '@level': panic
      '@error.kind': panic
      '@error.message': 'runtime error: index out of range [3]'
      '@error.stack': "goroutine 1 [running]:\nmain.main()\n\t/srv/main.go:8 +0x1d"
      '@logger.severity': emergency
  - name: other syslog line
    line: 'Jul  2 09:30:05 app1 shop[7]: ready'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      source: go
      service: shop
      host: app1
      message: ready
      attributes:
        syslog:
          timestamp: 1751448605000
          hostname: app1
          appname: shop
          procid: '7'
  - name: zap JSON
    line: '{"level":"dpanic","ts":1751448605.1234567,"logger":"cart","msg":"Order failed","error":"no stock","stacktrace":"main.buy"}'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: critical
      message: Order failed
      '@logger.name': cart
      '@logger.severity': critical
      '@error.message': no stock
      '@error.stack': main.buy
  - name: zerolog JSON
    line: '{"level":"warn","time":1751448605,"message":"Low stock"}'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      message: Low stock
  - name: zap behind a journal header
    line: 'Jul  2 11:30:05 node1 depot[7]: {"level":"warn","ts":1751448605.12,"msg":"Van is late","status":503}'
    expect:
      timestamp: '2025-07-02T09:30:05.120Z'
      status: warn
      source: go
      service: depot
      host: node1
      message: Van is late
      attributes:
        syslog:
          timestamp: 1751455805000
          hostname: node1
          appname: depot
          procid: '7'
        level: warn
        ts: 1.75144860512E9
        status: 503
        logged_at: 1.75144860512E12
