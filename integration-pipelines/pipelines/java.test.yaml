source: java
tests:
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
  - name: WildFly and Quarkus
    line: 2025-07-02 09:30:05,123 INFO  [io.quarkus] (main) Profile prod activated.
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: info
      message: Profile prod activated.
      '@level': INFO
      '@logger.name': io.quarkus
      '@logger.thread_name': main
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
      source: java
      service: java
      host: app1
      message: Picked up JAVA_TOOL_OPTIONS
      attributes:
        syslog:
          timestamp: 1751448605000
          hostname: app1
          appname: java
          procid: '7'
  - name: Logstash encoder
    line: '{"@timestamp":"2025-07-02T09:30:05.123Z","message":"Order failed","logger_name":"com.example.Shop","thread_name":"main","level":"ERROR","stack_trace":"java.io.IOException: closed\n\tat com.example.Shop.buy(Shop.java:12)"}'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: error
      message: Order failed
      '@logger.name': com.example.Shop
      '@logger.thread_name': main
      '@error.stack': "java.io.IOException: closed\n\tat com.example.Shop.buy(Shop.java:12)"
      '@error.kind': java.io.IOException
      '@error.message': closed
  - name: Log4j JSON
    line: '{"instant":{"epochSecond":1751448605,"nanoOfSecond":123456000},"thread":"main","level":"WARN","loggerName":"com.example.Shop","message":"Low stock"}'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: warn
      message: Low stock
      '@logger.name': com.example.Shop
      '@logger.thread_name': main
  - name: Logback JSON
    line: '{"timestamp":"2025-07-02 09:30:05.123","level":"INFO","thread":"main","logger":"com.example.Shop","message":"Ready"}'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: info
      message: Ready
      '@logger.name': com.example.Shop
      '@logger.thread_name': main
  - name: ECS
    line: '{"@timestamp":"2025-07-02T09:30:05.123Z","log.level":"ERROR","message":"Failed","log.logger":"com.example.Shop","process.thread.name":"main","error.type":"java.io.IOException"}'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: error
      message: Failed
      '@error.kind': java.io.IOException
      '@logger.name': com.example.Shop
      '@logger.thread_name': main
      '@level': ERROR
  - name: first event format of Logstash
    line: '{"@message":"Van is late","@source_host":"node1","@fields":{"timestamp":1751448605120,"level":"WARN","loggerName":"depot.Vans","threadName":"main"}}'
    expect:
      timestamp: '2025-07-02T09:30:05.120Z'
      status: warn
      source: java
      host: node1
      message: Van is late
      attributes:
        '@source_host': node1
        logged_at: 1751448605120
        level: WARN
        logger:
          name: depot.Vans
          thread_name: main
