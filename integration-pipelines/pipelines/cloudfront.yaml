name: CloudFront
is_enabled: true
filter:
  query: source:cloudfront
integration:
  group: AWS
  sources: [cloudfront]
  formats:
    - Standard access log, tab-separated, with 15 to 33 fields or more
    - Standard access log in JSON
    - Real-time log with all fields
processors:
  - type: pipeline
    name: JSON access log
    is_enabled: true
    filter:
      query: '@x-edge-location:* OR @sc-status:*'
    processors:
      - type: string-builder-processor
        is_enabled: true
        template: '%{date}T%{time}Z'
        target: logged_at
      - type: attribute-remapper
        is_enabled: true
        sources: [c-ip]
        target: network.client.ip
      - type: attribute-remapper
        is_enabled: true
        sources: [c-port]
        target: network.client.port
        target_format: integer
      - type: attribute-remapper
        is_enabled: true
        sources: [cs-method]
        target: http.method
      - type: attribute-remapper
        is_enabled: true
        sources: [cs-uri-stem]
        target: http.url
      - type: attribute-remapper
        is_enabled: true
        sources: [sc-status]
        target: http.status_code
        target_format: integer
      - type: attribute-remapper
        is_enabled: true
        sources: [sc-bytes]
        target: network.bytes_written
        target_format: integer
      - type: attribute-remapper
        is_enabled: true
        sources: [cs-bytes]
        target: network.bytes_read
        target_format: integer
      - type: attribute-remapper
        is_enabled: true
        sources: [cs(User-Agent)]
        target: http.useragent
      - type: attribute-remapper
        is_enabled: true
        sources: [cs(Referer)]
        target: http.referer
      - type: attribute-remapper
        is_enabled: true
        sources: [x-host-header]
        target: http.host
      - type: attribute-remapper
        is_enabled: true
        sources: [x-edge-request-id]
        target: http.request_id
      - type: attribute-remapper
        is_enabled: true
        sources: [x-edge-location]
        target: cloudfront.edge_location
      - type: attribute-remapper
        is_enabled: true
        sources: [x-edge-result-type]
        target: cloudfront.result_type
      - type: arithmetic-processor
        is_enabled: true
        expression: time-taken * 1000000000
        target: duration
  - type: grok-parser
    name: Access logs
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        standard (?:%{date("yyyy-MM-dd\tHH:mm:ss","UTC"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss","UTC"):logged_at})\s+%{notSpace:cloudfront.edge_location:nullIf("-")}\s+(?:%{integer:network.bytes_written}|-)\s+%{notSpace:network.client.ip:nullIf("-")}\s+%{notSpace:http.method:nullIf("-")}\s+%{notSpace:cloudfront.domain:nullIf("-")}\s+%{notSpace:http.url:nullIf("-")}\s+%{_status}\s+%{notSpace:http.referer:nullIf("-")}\s+%{notSpace:http.useragent:nullIf("-")}\s+%{notSpace:cloudfront.query:nullIf("-")}(?:\s+%{notSpace:cloudfront.cookie:nullIf("-")}(?:\s+%{notSpace:cloudfront.result_type:nullIf("-")}(?:\s+%{notSpace:http.request_id:nullIf("-")}(?:\s+%{notSpace:http.host:nullIf("-")}(?:\s+%{notSpace:cloudfront.protocol:nullIf("-")}(?:\s+(?:%{integer:network.bytes_read}|-)(?:\s+(?:-1?|%{number:duration:scale(1000000000)})(?:\s+%{notSpace:http.x_forwarded_for:nullIf("-")}(?:\s+%{notSpace:tls.version:nullIf("-")}(?:\s+%{notSpace:tls.cipher:nullIf("-")}(?:\s+%{notSpace:cloudfront.response_result_type:nullIf("-")}(?:\s+(?:%{_version}|%{notSpace:http.version:nullIf("-")})(?:\s+%{notSpace:cloudfront.encryption_status:nullIf("-")}(?:\s+%{notSpace:cloudfront.encrypted_fields:nullIf("-")}(?:\s+(?:%{integer:network.client.port}|-)(?:\s+(?:-1?|%{number:cloudfront.time_to_first_byte:scale(1000000000)})(?:\s+%{notSpace:cloudfront.detailed_result_type:nullIf("-")}(?:\s+%{notSpace:http.content_type:nullIf("-")}(?:\s+(?:%{integer:cloudfront.content_length}|-)(?:\s+(?:%{integer:cloudfront.range_start}|-)(?:\s+(?:%{integer:cloudfront.range_end}|-))?)?)?)?)?)?)?)?)?)?)?)?)?)?)?)?)?)?)?)?)?%{_extra}
        real_time %{regex("\\d{10}\\.\\d+"):logged_at:scale(1000)}\t%{notSpace:network.client.ip:nullIf("-")}\s+(?:-1?|%{number:cloudfront.time_to_first_byte:scale(1000000000)})\s+%{_status}\s+(?:%{integer:network.bytes_written}|-)\s+%{notSpace:http.method:nullIf("-")}\s+%{notSpace:cloudfront.protocol:nullIf("-")}\s+%{notSpace:http.host:nullIf("-")}\s+%{notSpace:http.url:nullIf("-")}\s+(?:%{integer:network.bytes_read}|-)\s+%{notSpace:cloudfront.edge_location:nullIf("-")}\s+%{notSpace:http.request_id:nullIf("-")}(?:\t%{notSpace:cloudfront.domain:nullIf("-")}\s+(?:-1?|%{number:duration:scale(1000000000)})\s+%{_version}\s+%{notSpace:cloudfront.ip_version:nullIf("-")}\s+%{notSpace:http.useragent:nullIf("-")}\s+%{notSpace:http.referer:nullIf("-")})?%{_extra}
        directive #%{regex("\\w+"):cloudfront.directive}: %{greedyData:cloudfront.value}
      support_rules: |
        _status (?:%{regex("\\d{1,3}"):http.status_code:integer}|-)
        _version HTTP/%{regex("[\\d.]++"):http.version}
        _extra (?:,?\s+%{greedyData:http.extra_fields})?
  - type: url-parser
    is_enabled: true
    sources: [http.url]
    target: http.url_details
  # This follows the URL parser, which replaces its target.
  - type: grok-parser
    name: Query parameters
    is_enabled: true
    source: cloudfront.query
    grok:
      match_rules: |
        query %{greedyData:http.url_details.queryString:querystring}
  - type: user-agent-parser
    is_enabled: true
    sources: [http.useragent]
    target: http.useragent_details
    is_encoded: true
  - type: category-processor
    name: Status of a response
    is_enabled: true
    target: http.status_category
    categories:
      - name: ok
        filter:
          query: '@http.status_code:[200 TO 299]'
      - name: notice
        filter:
          query: '@http.status_code:[300 TO 399]'
      - name: warning
        filter:
          query: '@http.status_code:[400 TO 499]'
      - name: error
        filter:
          query: '@http.status_code:[500 TO 599]'
  - type: date-remapper
    is_enabled: true
    sources: [logged_at]
  - type: status-remapper
    is_enabled: true
    sources: [http.status_category]
