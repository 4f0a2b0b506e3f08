source: heroku
tests:
  - name: a request
    line: <158>1 2025-07-02T09:30:05.123456+00:00 router heroku router - - at=info method=GET path="/cart?item=7" host=shop.example.com request_id=7f3a-11 fwd="192.0.2.7, 198.51.100.1" dyno=web.1 connect=1ms service=18ms status=404 bytes=13 protocol=https
    expect:
      timestamp: '2025-07-02T09:30:05.123Z'
      status: warn
      service: heroku
      '@http.method': GET
      '@http.url_details.path': /cart
      '@http.host': shop.example.com
      '@http.status_code': 404
      '@http.request_id': 7f3a-11
      '@network.client.ip': 192.0.2.7
      '@network.bytes_written': 13
      '@duration': 18000000.0
      '@heroku.dyno': web.1
  - name: an error of the router
    line: sock=backend at=error code=H18 desc="Server Request Interrupted" method=GET path="/" host=shop.example.com fwd="192.0.2.7" dyno=web.1 connect=1ms service=30000ms status=200 bytes= protocol=https
    expect:
      status: error
      '@error.code': H18
      '@error.message': Server Request Interrupted
  - name: an error of a dyno
    line: Error R14 (Memory quota exceeded)
    expect:
      status: error
      '@error.code': R14
  - name: an application's own line keeps its priority
    line: <187>1 2025-07-02T09:30:05+00:00 web.1 app web.1 - - no stock
    expect:
      status: error
      host: web.1
      message: no stock
