source: ruby
tests:
  - name: Logger
    line: 'W, [2025-07-02T09:30:05.123456 #7]  WARN -- Shop::Cart: Low stock'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: warn
      message: Low stock
      '@process.pid': 7
      '@level': WARN
      '@logger.name': Shop::Cart
  - name: unknown severity
    line: 'A, [2025-07-02T09:30:05.123456 #7]   ANY -- : Note'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: info
      message: Note
      '@process.pid': 7
      '@level': ANY
      '@logger.severity': info
  - name: request started
    line: Started GET "/a?b=1" for 192.0.2.7 at 2025-07-02 11:30:05 +0200
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      '@http.method': GET
      '@http.url': /a?b=1
      '@http.url_details.path': /a
      '@network.client.ip': '192.0.2.7'
      '@rails.started_at': 2025-07-02 11:30:05 +0200
  - name: processing
    line: '[0a1b2c3d-0000-4000-8000-0123456789ab] Processing by Admin::CartsController#show as HTML'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      message: Processing by Admin::CartsController#show as HTML
      '@http.request_id': 0a1b2c3d-0000-4000-8000-0123456789ab
      '@rails.controller': Admin::CartsController
      '@rails.action': show
      '@rails.format': HTML
  - name: request completed
    line: 'I, [2025-07-02T09:30:05.123456 #7]  INFO -- : [0a1b2c3d-0000-4000-8000-0123456789ab] Completed 500 Internal Server Error in 12ms (Views: 3.5ms | ActiveRecord: 1.5ms)'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: error
      message: 'Completed 500 Internal Server Error in 12ms (Views: 3.5ms | ActiveRecord: 1.5ms)'
      '@process.pid': 7
      '@level': INFO
      '@http.request_id': 0a1b2c3d-0000-4000-8000-0123456789ab
      '@http.status_code': 500
      '@http.status_category': error
      '@duration': 12000000.0
      '@rails.view_time': 3500000.0
      '@db.duration': 1500000.0
  - name: query
    line: "  \e[1m\e[36mCart Load (0.5ms)\e[0m  \e[1m\e[34mSELECT \"carts\".* FROM \"carts\"\e[0m"
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      '@rails.query_name': Cart Load
      '@db.duration': 500000.0
      '@db.operation': SELECT
      '@db.statement': SELECT "carts".* FROM "carts"
  - name: rendering
    line: '  Rendered carts/show.html.erb (Duration: 1.2ms)'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      '@rails.event': Rendered
  - name: Lograge
    line: method=GET path=/carts/7 format=html controller=CartsController action=show status=404 duration=58.5 view=40.4
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      '@duration': 58500000.0
      '@view': 40.4
      '@http.method': GET
      '@http.url': /carts/7
      '@http.status_code': 404
      '@http.url_details.path': /carts/7
      '@http.status_category': warning
      '@rails.controller': CartsController
      '@rails.action': show
      '@rails.format': html
  - name: uncaught error
    line: "app.rb:3:in `buy': no stock (Shop::NoStock)\n\tfrom app.rb:9:in `<main>'"
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: error
      '@error.stack': "app.rb:3:in `buy': no stock (Shop::NoStock)\n\tfrom app.rb:9:in `<main>'"
      '@error.message': no stock
      '@error.kind': Shop::NoStock
      '@logger.severity': error
  - name: logged exception
    line: |-
      E, [2025-07-02T09:30:05.123456 #7] ERROR -- : no stock (RuntimeError)
      app.rb:3:in 'buy'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: error
      message: |-
        no stock (RuntimeError)
        app.rb:3:in 'buy'
      '@process.pid': 7
      '@level': ERROR
      '@error.stack': |-
        no stock (RuntimeError)
        app.rb:3:in 'buy'
      '@error.message': no stock
      '@error.kind': RuntimeError
  - name: Rails exception
    line: "F, [2025-07-02T09:30:05.123456 #7] FATAL -- : \nActionController::RoutingError (No route matches [GET] \"/a\"):\n\napp/lib/router.rb:3:in `call'"
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: emergency
      message: |2-

        ActionController::RoutingError (No route matches [GET] "/a"):

        app/lib/router.rb:3:in `call'
      '@process.pid': 7
      '@level': FATAL
      '@error.stack': |-
        ActionController::RoutingError (No route matches [GET] "/a"):

        app/lib/router.rb:3:in `call'
      '@error.kind': ActionController::RoutingError
      '@error.message': No route matches [GET] "/a"
  - name: Sidekiq
    line: '2025-07-02T09:30:05.123Z pid=7 tid=abc class=MailJob jid=01ab INFO: start'
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: info
      message: start
      '@level': INFO
      '@process.pid': 7
      '@logger.thread_name': abc
      '@sidekiq.context': class=MailJob jid=01ab
  - name: Semantic Logger
    line: 2025-07-02 09:30:05.123456 E [7:main] Cart -- Order failed
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: error
      message: Order failed
      '@level': 'E'
      '@process.pid': 7
      '@logger.thread_name': main
      '@logger.name': Cart
  - name: Rack
    line: 192.0.2.7 - - [02/Jul/2025:11:30:05 +0200] "GET /a HTTP/1.1" 200 3 0.0025
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: ok
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 3
      '@http.method': GET
      '@http.url': /a
      '@http.version': '1.1'
      '@http.status_code': 200
      '@http.url_details.path': /a
      '@http.status_category': ok
      '@duration': 2500000.0
  - name: WEBrick
    line: '[2025-07-02 09:30:05] INFO  WEBrick 1.8.1'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      message: WEBrick 1.8.1
      '@level': INFO
  - name: other syslog line
    line: 'Jul  2 09:30:05 app1 puma[7]: Use Ctrl-C to stop'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      source: ruby
      service: puma
      host: app1
      message: Use Ctrl-C to stop
      attributes:
        syslog:
          timestamp: 1751448605000
          hostname: app1
          appname: puma
          procid: '7'
  - name: Lograge JSON
    line: '{"method":"GET","path":"/a","status":200,"duration":2.5,"time":"2025-07-02 11:30:05 +0200"}'
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: ok
      '@duration': 2500000.0
      '@http.method': GET
      '@http.url': /a
      '@http.status_code': 200
      '@http.url_details.path': /a
      '@http.status_category': ok
  - name: process and date in brackets
    line: '[worker.2:311] [2025-07-02T09:30:05.120] ERROR -- Mailer: No route to host'
    expect:
      timestamp: '2025-07-02T09:30:05.120Z'
      status: error
      source: ruby
      message: No route to host
      attributes:
        process:
          name: worker.2
          pid: 311
        logged_at: '2025-07-02T09:30:05.120'
        level: ERROR
        logger:
          name: Mailer
