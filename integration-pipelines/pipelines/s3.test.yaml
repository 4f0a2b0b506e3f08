source: s3
tests:
  - name: access
    line: 0a1b2c shop-assets [02/Jul/2025:09:30:05 +0000] 192.0.2.7 arn:aws:iam::111122223333:user/ann 3E57 REST.GET.OBJECT img/a.png "GET /img/a.png HTTP/1.1" 404 NoSuchKey 243 - 7 6 "-" "aws-cli/2.17.0" - aGk= SigV4 TLS_AES_128_GCM_SHA256 AuthHeader shop-assets.example.com TLSv1.3 - Yes
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: warn
      '@s3.bucket_owner': 0a1b2c
      '@s3.bucket': shop-assets
      '@s3.operation': REST.GET.OBJECT
      '@s3.key': img/a.png
      '@s3.turn_around_time': 6000000.0
      '@s3.host_id': aGk=
      '@s3.signature_version': SigV4
      '@s3.authentication_type': AuthHeader
      '@s3.acl_required': 'Yes'
      '@network.client.ip': '192.0.2.7'
      '@network.bytes_written': 243
      '@usr.id': arn:aws:iam::111122223333:user/ann
      '@http.request_id': '3E57'
      '@http.method': GET
      '@http.url': /img/a.png
      '@http.version': '1.1'
      '@http.status_code': 404
      '@http.useragent': aws-cli/2.17.0
      '@http.host': shop-assets.example.com
      '@http.url_details.path': /img/a.png
      '@http.useragent_details.browser.family': aws-cli
      '@http.status_category': warning
      '@error.code': NoSuchKey
      '@duration': 7000000.0
      '@tls.cipher': TLS_AES_128_GCM_SHA256
      '@tls.version': TLSv1.3
  - name: lifecycle
    line: 0a1b2c shop-assets [02/Jul/2025:09:30:05 +0000] - AmazonS3 3E57 S3.EXPIRE.OBJECT old.txt "-" - - - 120 - - "-" "-" v1
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      '@s3.bucket_owner': 0a1b2c
      '@s3.bucket': shop-assets
      '@s3.operation': S3.EXPIRE.OBJECT
      '@s3.key': old.txt
      '@s3.object_size': 120
      '@s3.version_id': v1
      '@usr.id': AmazonS3
      '@http.request_id': '3E57'
  - name: source of a copy
    line: 0a1b2c shop-assets [02/Jul/2025:09:30:05 +0000] 192.0.2.7 - 3E57 REST.COPY.OBJECT_GET a.txt - 200 - - 120 - - - - -
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: ok
      '@s3.bucket_owner': 0a1b2c
      '@s3.bucket': shop-assets
      '@s3.operation': REST.COPY.OBJECT_GET
      '@s3.key': a.txt
      '@s3.object_size': 120
      '@network.client.ip': '192.0.2.7'
      '@http.request_id': '3E57'
      '@http.status_code': 200
      '@http.status_category': ok
  - name: cut line
    line: 0a1b2c shop-assets [02/Jul/2025:09:30:05 +0000] 192.0.2.7 - 3E57 REST.GET.OBJECT a.txt "GET /a
    expect:
      timestamp: '2025-07-02T09:30:05.000Z'
      status: info
      '@s3.bucket_owner': 0a1b2c
      '@s3.bucket': shop-assets
      '@s3.operation': REST.GET.OBJECT
      '@network.client.ip': '192.0.2.7'
      '@http.request_id': '3E57'
      '@http.extra_fields': a.txt "GET /a
