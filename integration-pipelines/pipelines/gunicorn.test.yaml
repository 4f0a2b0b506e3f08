source: gunicorn
tests:
  - name: access
    line: 192.0.2.7 - ann [02/Jul/2025:11:30:05 +0200] "GET /a HTTP/1.1" 500 0 "-" "curl/8.5.0" 1532
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: error
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 0
      '@usr.name': ann
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.status_code': 500
      '@http.useragent': curl/8.5.0
      '@http.extra_fields': '1532'
      '@http.url_details.path': /a
      '@http.useragent_details.browser.family': curl
      '@http.status_category': error
  - name: Unix socket
    line: ' - - [02/Jul/2025:09:30:05 +0000] "GET / HTTP/1.0" 200 2 "-" "curl/8.5.0"'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: ok
      '@http.method': GET
      '@http.url': /
      '@http.version': '1.0'
      '@http.status_code': 200
      '@http.useragent': curl/8.5.0
      '@http.url_details.path': /
      '@http.useragent_details.browser.family': curl
      '@http.status_category': ok
      '@network.bytes_written': 2
  - name: error
    line: |-
      [2025-07-02 11:30:05 +0200] [12] [ERROR] Error handling request /a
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
      timestamp: '2025-07-02T09:30:05.000Z'
      status: error
      message: |-
        Error handling request /a
        Traceback (most recent call last):
          File "/srv/app.py", line 3, in buy
            stock[item]
        KeyError: 7

        During handling of the above exception, another exception occurred:

        Traceback (most recent call last):
          File "/srv/app.py", line 5, in buy
            raise NoStock("none left")
        shop.NoStock: none left
      '@process.pid': 12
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
  - name: error before version 19
    line: 2025-07-02 09:30:05 [12] [CRITICAL] WORKER TIMEOUT (pid:13)
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: critical
      message: WORKER TIMEOUT (pid:13)
      '@process.pid': 12
      '@level': CRITICAL
  - name: Flask
    line: '[2025-07-02 09:30:05,123] ERROR in app: Exception on /a [GET]'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: error
      message: Exception on /a [GET]
      '@level': ERROR
      '@logger.name': app
  - name: basicConfig
    line: CRITICAL:root:Disk full
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: critical
      message: Disk full
      '@level': CRITICAL
      '@logger.name': root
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
  - name: other syslog line
    line: 'Jul  2 09:30:05 app1 python3[7]: ready'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      source: gunicorn
      service: python3
      host: app1
      message: ready
      attributes:
        syslog:
          timestamp: 1751448605000
          hostname: app1
          appname: python3
          procid: '7'
  - name: application
    line: 2025-07-02 09:30:05,123 - shop - INFO - Ready
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: info
      message: Ready
      '@logger.name': shop
      '@level': INFO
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
  - name: JSON with a logger
    line: '{"time":"2025-07-02T09:30:05Z","logger":"shop","message":"Ready"}'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      message: Ready
      '@logger.name': shop
