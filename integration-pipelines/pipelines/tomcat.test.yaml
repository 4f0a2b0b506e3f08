source: tomcat
tests:
  - name: access
    line: 0:0:0:0:0:0:0:1 - ann [02/Jul/2025:11:30:05 +0200] "GET /shop/ HTTP/1.1" 302 -
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: notice
      '@network.client.ip': 0:0:0:0:0:0:0:1
      '@usr.name': ann
      '@http.method': GET
      '@http.url': /shop/
      '@http.version': '1.1'
      '@http.status_code': 302
      '@http.url_details.path': /shop/
      '@http.status_category': notice
  - name: bad request
    line: 192.0.2.7 - - [02/Jul/2025:09:30:05 +0000] "null null null" 400 1919 "-" "-" 12
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 1919
      '@http.request_line': null null null
      '@http.status_code': 400
      '@http.extra_fields': '12'
      '@http.status_category': warning
  - name: JSON
    line: '{"host":"192.0.2.7","user":"-","time":"[02/Jul/2025:11:30:05 +0200]","request":"GET /a HTTP/1.1","statusCode":"404","size":"683"}'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 683
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.status_code': 404
      '@http.url_details.path': /a
      '@http.status_category': warning
  - name: Spring Boot
    line: '2025-07-02T11:30:05.123+02:00  INFO 4321 --- [shop] [           main] o.s.b.w.e.tomcat.TomcatWebServer         : Tomcat started'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: info
      message: Tomcat started
      '@level': INFO
      '@process.pid': 4321
      '@spring.application': shop
      '@logger.thread_name': main
      '@logger.name': o.s.b.w.e.tomcat.TomcatWebServer
  - name: Logback with a stack trace
    line: "09:30:05.123 [pool-1-thread-2] ERROR com.example.Shop -- Order failed\njava.lang.IllegalStateException: no stock\n\tat com.example.Shop.buy(Shop.java:12)\nCaused by: java.io.IOException: closed\n\t... 3 more"
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: error
      message: "Order failed\njava.lang.IllegalStateException: no stock\n\tat com.example.Shop.buy(Shop.java:12)\nCaused by: java.io.IOException: closed\n\t... 3 more"
      '@logger.thread_name': pool-1-thread-2
      '@logger.name': com.example.Shop
      '@level': ERROR
      '@error.stack': "java.lang.IllegalStateException: no stock\n\tat com.example.Shop.buy(Shop.java:12)\nCaused by: java.io.IOException: closed\n\t... 3 more"
      '@error.kind': java.lang.IllegalStateException
      '@error.message': no stock
  - name: Log4j
    line: 2025-07-02 09:30:05,123 [main] WARN  Shop:42 - Low stock
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: warn
      message: Low stock
      '@logger.thread_name': main
      '@logger.name': Shop
      '@logger.line': 42
      '@level': WARN
  - name: JULI
    line: "02-Jul-2025 09:30:05.123 SEVERE [main] org.apache.catalina.core.StandardContext.startInternal Context [/shop] failed\n\tcom.example.Fault: two\nlines\n\t\tat com.example.Shop.start(Shop.java:3)"
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: error
      message: "Context [/shop] failed\n\tcom.example.Fault: two\nlines\n\t\tat com.example.Shop.start(Shop.java:3)"
      '@level': SEVERE
      '@logger.thread_name': main
      '@logger.name': org.apache.catalina.core.StandardContext
      '@logger.method_name': startInternal
      '@logger.severity': error
      '@error.stack': "com.example.Fault: two\nlines\n\t\tat com.example.Shop.start(Shop.java:3)"
      '@error.kind': com.example.Fault
      '@error.message': |-
        two
        lines
  - name: level, thread and logger
    line: '2025-07-02 11:30:05.123 +0200 DEBUG [worker 1] com.example.Shop: Cart saved'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: debug
      message: Cart saved
      '@level': DEBUG
      '@logger.name': com.example.Shop
      '@logger.thread_name': worker 1
  - name: Dropwizard
    line: 'INFO  [2025-07-02 09:30:05,123] org.eclipse.jetty.server.Server: Started'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: info
      message: Started
      '@level': INFO
      '@logger.name': org.eclipse.jetty.server.Server
  - name: java.util.logging
    line: |-
      Jul 02, 2025 9:30:05 AM com.example.Shop buy
      FINE: Cart saved
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: debug
      message: Cart saved
      '@logger.name': com.example.Shop
      '@logger.method_name': buy
      '@logger.severity': debug
      '@level': FINE
  - name: other layout
    line: 2025-07-02 09:30:05 shop-1 req=7 ERROR Order failed
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: error
      message: shop-1 req=7 ERROR Order failed
      '@level': ERROR
  - name: SLF4J simple
    line: '[main] WARN com.example.Shop - Low stock'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      message: Low stock
      '@logger.thread_name': main
      '@logger.name': com.example.Shop
      '@level': WARN
  - name: uncaught exception
    line: "Exception in thread \"main\" java.lang.IllegalStateException: no stock\n\tat com.example.Shop.buy(Shop.java:12)\nCaused by: java.io.IOException: closed\n\t... 3 more"
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: error
      '@logger.thread_name': main
      '@logger.severity': error
      '@error.stack': "java.lang.IllegalStateException: no stock\n\tat com.example.Shop.buy(Shop.java:12)\nCaused by: java.io.IOException: closed\n\t... 3 more"
      '@error.kind': java.lang.IllegalStateException
      '@error.message': no stock
  - name: exception without frames
    line: 'java.lang.OutOfMemoryError: Java heap space'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      '@error.kind': java.lang.OutOfMemoryError
      '@error.message': Java heap space
  - name: other syslog line
    line: 'Jul  2 09:30:05 app1 java[7]: Picked up JAVA_TOOL_OPTIONS'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      source: tomcat
      service: java
      host: app1
      message: Picked up JAVA_TOOL_OPTIONS
      attributes:
        syslog:
          timestamp: 1751448605000
          hostname: app1
          appname: java
          procid: '7'
