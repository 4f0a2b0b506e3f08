name: Elastic Load Balancing
is_enabled: true
filter:
  query: source:elb
integration:
  group: AWS
  sources: [elb]
  formats:
    - Application Load Balancer access and connection logs
    - Classic Load Balancer access log, HTTP and TCP
    - Network Load Balancer TLS log
processors:
  - type: grok-parser
    name: Access and connection logs
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        application %{regex("[a-z][a-z\\d]*"):elb.type} %{_exchange}(?: %{notSpace:elb.target_group_arn:nullIf("-")}(?: "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):elb.trace_id:nullIf("-")}"(?: "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):tls.server_name:nullIf("-")}"(?: "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):elb.certificate_arn:nullIf("-")}"(?: (?:%{integer:elb.rule_priority}|-)(?: %{notSpace:elb.request_creation_time:nullIf("-")}(?: "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):elb.actions:nullIf("-")}"(?: "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):elb.redirect_url:nullIf("-")}"(?: "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):elb.error_reason:nullIf("-")}"(?: "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):elb.targets:nullIf("-")}"(?: "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):elb.target_status_codes:nullIf("-")}"(?: "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):elb.classification:nullIf("-")}"(?: "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):elb.classification_reason:nullIf("-")}"(?: %{notSpace:elb.connection_id:nullIf("-")})?)?)?)?)?)?)?)?)?)?)?)?)?)?%{_extra}
        classic %{_exchange}%{_extra}
        network %{regex("tls"):elb.type} %{notSpace:elb.log_version} %{_time} %{notSpace:elb.name} %{notSpace:elb.listener} %{_client_port} %{_destination} (?:-1?|\+?%{number:duration:scale(1000000)}) (?:-1?|\+?%{number:elb.time.handshake:scale(1000000)}) (?:%{integer:network.bytes_read}|-) (?:%{integer:network.bytes_written}|-) %{notSpace:tls.alert:nullIf("-")} %{notSpace:elb.certificate_arn:nullIf("-")} %{notSpace:elb.certificate_serial:nullIf("-")} %{notSpace:tls.cipher:nullIf("-")} %{notSpace:tls.version:nullIf("-")}(?: %{notSpace:tls.named_group:nullIf("-")}(?: %{notSpace:tls.server_name:nullIf("-")}(?: %{notSpace:elb.alpn.frontend:nullIf("-")}(?: %{notSpace:elb.alpn.backend:nullIf("-")}(?: %{notSpace:elb.alpn.client_preferences:nullIf("-")}(?: %{notSpace:elb.connection_creation_time:nullIf("-")})?)?)?)?)?)?%{_extra}
        connection %{_time} %{ip:network.client.ip} %{integer:network.client.port} %{integer:network.destination.port} %{notSpace:tls.version:nullIf("-")} %{notSpace:tls.cipher:nullIf("-")} (?:-1?|%{number:elb.time.handshake:scale(1000000000)}) (?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):tls.client.subject:nullIf("-")}"|-) %{notSpace:tls.client.validity:nullIf("-")} %{notSpace:tls.client.serial:nullIf("-")} %{notSpace:tls.client.verification:nullIf("-")}(?: %{notSpace:elb.connection_id:nullIf("-")})?%{_extra}
      support_rules: |
        _exchange %{_time} %{notSpace:elb.name} (?:%{_client_port}|-) (?:%{_destination}|%{notSpace:elb.target:nullIf("-")}) (?:-1?|%{number:elb.time.request:scale(1000000000)}) (?:-1?|%{number:elb.time.target:scale(1000000000)}) (?:-1?|%{number:elb.time.response:scale(1000000000)}) %{_status} (?:%{integer:elb.target_status_code}|-) (?:%{integer:network.bytes_read}|-) (?:%{integer:network.bytes_written}|-) "(?:- - - ?|%{notSpace:http.method:nullIf("-")} %{data:http.url:nullIf("-")} (?:%{_version}|-) ?|%{data:http.request_line})"(?: %{_agent} %{notSpace:tls.cipher:nullIf("-")} %{notSpace:tls.version:nullIf("-")}|$)
        _time (?:(?=\S+Z )%{_iso}|%{date("yyyy-MM-dd'T'HH:mm:ss","UTC"):logged_at})
        _iso %{regex("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?(?:Z|[+-]\\d\\d(?::?\\d\\d)?)?"):logged_at}
        _client_port \[?%{regex("[^\\s\\[\\]]+"):network.client.ip}\]?:%{integer:network.client.port}
        _destination \[?%{regex("[^\\s\\[\\]]+"):network.destination.ip}\]?:%{integer:network.destination.port}
        _status (?:%{regex("\\d{1,3}"):http.status_code:integer}|-)
        _version HTTP/%{regex("[\\d.]++"):http.version}
        _agent (?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.useragent:nullIf("-")}"(?= |$)|"%{data:http.useragent}(?:"(?= |$)|$))
        _extra (?:,?\s+%{greedyData:http.extra_fields})?
  - type: pipeline
    name: Total time
    is_enabled: true
    filter:
      query: '@elb.time.target:*'
    processors:
      - type: arithmetic-processor
        is_enabled: true
        expression: elb.time.request + elb.time.target + elb.time.response
        target: duration
  - type: url-parser
    is_enabled: true
    sources: [http.url]
    target: http.url_details
  - type: user-agent-parser
    is_enabled: true
    sources: [http.useragent]
    target: http.useragent_details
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
