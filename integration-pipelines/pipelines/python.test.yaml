source: python
tests:
  - name: logger before level
    line: |-
      2025-07-02 09:30:05,123 - shop.cart - ERROR - Order failed
      Traceback (most recent call last):
        File "/srv/app.py", line 3, in buy
          stock[item]
      KeyError: 7

      During handling of the above exception, another exception occurred:

      Traceback (most recent call last):
        File "/srv/app.py", line 5, in buy
          raise NoStock("none left")
      shop.NoStock: none left
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: error
      message: |-
        Order failed
        Traceback (most recent call last):
          File "/srv/app.py", line 3, in buy
            stock[item]
        KeyError: 7

        During handling of the above exception, another exception occurred:

        Traceback (most recent call last):
          File "/srv/app.py", line 5, in buy
            raise NoStock("none left")
        shop.NoStock: none left
      '@logger.name': shop.cart
      '@level': ERROR
      '@error.stack': |-
        Traceback (most recent call last):
          File "/srv/app.py", line 3, in buy
            stock[item]
        KeyError: 7

        During handling of the above exception, another exception occurred:

        Traceback (most recent call last):
          File "/srv/app.py", line 5, in buy
            raise NoStock("none left")
        shop.NoStock: none left
      '@error.kind': shop.NoStock
      '@error.message': none left
  - name: Celery
    line: '[2025-07-02 09:30:05,123: WARNING/ForkPoolWorker-2] Task retried'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: warn
      message: Task retried
      '@level': WARNING
      '@process.name': ForkPoolWorker-2
  - name: Flask
    line: '[2025-07-02 09:30:05,123] ERROR in app: Exception on /a [GET]'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: error
      message: Exception on /a [GET]
      '@level': ERROR
      '@logger.name': app
  - name: Loguru
    line: 2025-07-02 09:30:05.123 | SUCCESS  | shop.cart:buy:12 - Paid
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: ok
      message: Paid
      '@logger.line': 12
      '@logger.name': shop.cart
      '@logger.method_name': buy
      '@level': SUCCESS
  - name: level before logger
    line: '2025-07-02 09:30:05,123 [DEBUG] urllib3.connectionpool: Starting new connection'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: debug
      message: Starting new connection
      '@level': DEBUG
      '@logger.name': urllib3.connectionpool
  - name: level before date
    line: WARNING 2025-07-02 09:30:05,123 Low stock
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: warn
      message: Low stock
      '@level': WARNING
  - name: basicConfig
    line: CRITICAL:root:Disk full
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: critical
      message: Disk full
      '@level': CRITICAL
      '@logger.name': root
  - name: Django server
    line: '[02/Jul/2025 09:30:05] "GET /a HTTP/1.1" 404 2100'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.status_code': 404
      '@http.url_details.path': /a
      '@http.status_category': warning
      '@network.bytes_written': 2100
  - name: Werkzeug
    line: "192.0.2.7 - - [02/Jul/2025 09:30:05] \"\e[33mGET /a HTTP/1.1\e[0m\" 404 -"
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      '@network.client.ip': '192.0.2.7'
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.status_code': 404
      '@http.url_details.path': /a
      '@http.status_category': warning
  - name: uWSGI
    line: '[pid: 7|app: 0|req: 1/1] 192.0.2.7 () {34 vars in 600 bytes} [Wed Jul  2 09:30:05 2025] GET /a => generated 2 bytes in 4 msecs (HTTP/1.1 502) 2 headers in 78 bytes'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: error
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 2
      '@process.pid': 7
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.status_code': 502
      '@http.url_details.path': /a
      '@http.status_category': error
      '@duration': 4000000.0
  - name: Tornado
    line: '[W 250702 09:30:05 web:2271] Missing argument'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      message: Missing argument
      '@level': W
      '@logger.name': web
      '@logger.line': 2271
  - name: other layout
    line: 2025-07-02T09:30:05Z web 1 req=7 ERROR Order failed
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: error
      message: web 1 req=7 ERROR Order failed
      '@level': ERROR
  - name: Uvicorn
    line: 'INFO:     192.0.2.7:51000 - "GET /a HTTP/1.1" 200 OK'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: ok
      message: 192.0.2.7:51000 - "GET /a HTTP/1.1" 200 OK
      '@level': INFO
      '@network.client.ip': '192.0.2.7'
      '@network.client.port': 51000
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.status_code': 200
      '@http.url_details.path': /a
      '@http.status_category': ok
  - name: warnings module
    line: '/srv/app.py:3: DeprecationWarning: use buy()'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      message: 'DeprecationWarning: use buy()'
      '@level': warning
      '@logger.file': /srv/app.py
      '@logger.line': 3
  - name: other syslog line
    line: 'Jul  2 09:30:05 app1 python3[7]: ready'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      source: python
      service: python3
      host: app1
      message: ready
      attributes:
        syslog:
          timestamp: 1751448605000
          hostname: app1
          appname: python3
          procid: '7'
  - name: python-json-logger
    line: '{"asctime":"2025-07-02 09:30:05,123","levelname":"ERROR","name":"shop","message":"Failed","exc_info":"Traceback (most recent call last):\n  File \"/srv/app.py\", line 3, in buy\nKeyError: 7"}'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: error
      message: Failed
      '@level': ERROR
      '@logger.name': shop
      '@error.stack': |-
        Traceback (most recent call last):
          File "/srv/app.py", line 3, in buy
        KeyError: 7
      '@error.kind': KeyError
      '@error.message': '7'
  - name: structlog
    line: '{"event":"Low stock","level":"warning","logger":"shop","timestamp":1751448605.123}'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: warn
      message: Low stock
      '@logger.name': shop
