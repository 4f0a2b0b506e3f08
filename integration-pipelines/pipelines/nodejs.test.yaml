source: nodejs
tests:
  - name: pino with an error
    line: '{"level":50,"time":1751448605123,"pid":7,"name":"shop","err":{"type":"TypeError","message":"no cart","stack":"TypeError: no cart\n    at buy (/srv/app.js:3:9)"},"msg":"Order failed"}'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: error
      message: Order failed
      '@error.stack': |-
        TypeError: no cart
            at buy (/srv/app.js:3:9)
      '@error.kind': TypeError
      '@error.message': no cart
      '@logger.name': shop
      '@logger.severity': error
  - name: pino-http
    line: '{"level":30,"time":1751448605123,"req":{"method":"GET","url":"/a","remoteAddress":"192.0.2.7"},"res":{"statusCode":200},"responseTime":4,"msg":"request completed"}'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: ok
      message: request completed
      '@http.method': GET
      '@http.url': /a
      '@http.status_code': 200
      '@http.url_details.path': /a
      '@http.status_category': ok
      '@network.client.ip': '192.0.2.7'
      '@duration': 4000000.0
      '@logger.severity': info
  - name: Bunyan
    line: '{"name":"shop","pid":7,"level":40,"msg":"Low stock","time":"2025-07-02T09:30:05.123Z","v":0}'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: warn
      message: Low stock
      '@logger.name': shop
      '@logger.severity': warn
  - name: winston JSON
    line: '{"level":"silly","message":"Ready","timestamp":"2025-07-02 09:30:05"}'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: debug
      message: Ready
      '@logger.severity': debug
  - name: winston Logstash
    line: '{"@fields":{"level":"warn"},"@message":"Low stock","@timestamp":"2025-07-02T09:30:05.123Z"}'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: warn
      message: Low stock
      '@level': warn
  - name: a time that is no date
    line: '{"level":"info","message":"Done","time":12}'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      message: Done
  - name: morgan combined
    line: ::ffff:192.0.2.7 - - [02/Jul/2025:09:30:05 +0000] "GET /a HTTP/1.1" 404 9 "-" "curl/8.5.0"
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      '@network.client.ip': ::ffff:192.0.2.7
      '@network.bytes_written': 9
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.status_code': 404
      '@http.useragent': curl/8.5.0
      '@http.url_details.path': /a
      '@http.useragent_details.browser.family': curl
      '@http.status_category': warning
  - name: morgan dev
    line: "\e[0mGET /a \e[31m500\e[0m 3.250 ms - 12\e[0m"
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: error
      '@http.method': GET
      '@http.url': /a
      '@http.status_code': 500
      '@http.url_details.path': /a
      '@http.status_category': error
      '@duration': 3250000.0
      '@network.bytes_written': 12
  - name: log4js
    line: '[2025-07-02T09:30:05.123] [WARN] cart - Low stock'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: warn
      message: Low stock
      '@level': WARN
      '@logger.name': cart
  - name: NestJS
    line: '[Nest] 7  - 07/02/2025, 9:30:05 AM     LOG [NestFactory] Starting Nest application...'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      message: Starting Nest application...
      '@process.pid': 7
      '@level': LOG
      '@logger.name': NestFactory
  - name: pino-pretty
    line: '[09:30:05.123] INFO (shop/7): Ready'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: info
      message: Ready
      '@level': INFO
      '@logger.name': shop
      '@process.pid': 7
  - name: winston text
    line: |-
      2025-07-02T09:30:05.123Z [cart] error: Order failed
      Error [ERR_CLOSED]: closed
          at buy (/srv/app.js:3:9)
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: error
      message: |-
        Order failed
        Error [ERR_CLOSED]: closed
            at buy (/srv/app.js:3:9)
      '@logger.name': cart
      '@level': error
      '@error.stack': |-
        Error [ERR_CLOSED]: closed
            at buy (/srv/app.js:3:9)
      '@error.kind': Error
      '@error.code': ERR_CLOSED
      '@error.message': closed
  - name: debug
    line: 2025-07-02T09:30:05.123Z express:router dispatching GET /
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: info
      message: dispatching GET /
      '@logger.name': express:router
  - name: winston simple
    line: 'warn: Low stock {"timestamp":"2025-07-02T09:30:05.123Z"}'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: warn
      message: Low stock {"timestamp":"2025-07-02T09:30:05.123Z"}
      '@level': warn
  - name: process warning
    line: '(node:7) [DEP0005] DeprecationWarning: Buffer() is deprecated'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      message: '[DEP0005] DeprecationWarning: Buffer() is deprecated'
      '@process.pid': 7
      '@level': warning
  - name: PM2
    line: 0|shop  | Listening
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      message: Listening
      '@pm2.id': 0
      '@pm2.name': shop
  - name: uncaught error
    line: |-
      TypeError: no cart
          at buy (/srv/app.js:3:9)
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: error
      '@error.stack': |-
        TypeError: no cart
            at buy (/srv/app.js:3:9)
      '@error.kind': TypeError
      '@error.message': no cart
      '@logger.severity': error
  - name: winston with a label after the level
    line: '2025-07-02T09:30:05.120Z [warn][Stock Check]: Shelf 4 is empty'
    expect:
      timestamp: '2025-07-02T09:30:05.120Z'
      status: warn
      source: nodejs
      message: Shelf 4 is empty
      attributes:
        logged_at: '2025-07-02T09:30:05.120Z'
        logger:
          name: Stock Check
        level: warn
  - name: morgan dev with the colour after the space
    line: "\e[0mPOST /cart \e[33m404 \e[0m3.2 ms - 19\e[0m"
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      source: nodejs
      message: "\e[0mPOST /cart \e[33m404 \e[0m3.2 ms - 19\e[0m"
      attributes:
        http:
          method: POST
          url: /cart
          status_code: 404
          url_details:
            path: /cart
          status_category: warning
        duration: 3200000.0
        network:
          bytes_written: 19
