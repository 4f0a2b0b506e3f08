name: Amazon S3
is_enabled: true
filter:
  query: source:s3
integration:
  group: AWS
  sources: [s3]
  formats:
    - Server access log, old and new
processors:
  - type: grok-parser
    name: Server access log
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        access %{notSpace:s3.bucket_owner:nullIf("-")} %{notSpace:s3.bucket:nullIf("-")} \[%{_clf_date}\] %{_client} %{notSpace:usr.id:nullIf("-")} %{notSpace:http.request_id:nullIf("-")} %{notSpace:s3.operation:nullIf("-")} %{notSpace:s3.key:nullIf("-")} (?:%{_request}|-) %{_status} %{notSpace:error.code:nullIf("-")} (?:%{integer:network.bytes_written}|-) (?:%{integer:s3.object_size}|-) (?:-1?|\+?%{number:duration:scale(1000000)}) (?:-1?|\+?%{number:s3.turn_around_time:scale(1000000)}) (?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.referer:nullIf("-")}"|-|"%{data:http.referer}") (?:%{_agent}|-)(?: %{notSpace:s3.version_id:nullIf("-")}(?: %{notSpace:s3.host_id:nullIf("-")}(?: %{notSpace:s3.signature_version:nullIf("-")}(?: %{notSpace:tls.cipher:nullIf("-")}(?: %{notSpace:s3.authentication_type:nullIf("-")}(?: %{notSpace:http.host:nullIf("-")}(?: %{notSpace:tls.version:nullIf("-")}(?: %{notSpace:s3.access_point_arn:nullIf("-")}(?: %{notSpace:s3.acl_required:nullIf("-")})?)?)?)?)?)?)?)?)?%{_extra}
        other_access %{notSpace:s3.bucket_owner:nullIf("-")} %{notSpace:s3.bucket:nullIf("-")} \[%{_clf_date}\] %{_client} %{notSpace:usr.id:nullIf("-")} %{notSpace:http.request_id:nullIf("-")} %{notSpace:s3.operation:nullIf("-")}%{_extra}
      support_rules: |
        _clf_date (?>%{date("d/MMM/yyyy:HH:mm:ss Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSSSSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss"):logged_at}|%{date("d/MMM/yyyy HH:mm:ss"):logged_at}|%{_iso}|%{date("EEE, dd MMM yyyy HH:mm:ss z"):logged_at})
        _iso %{regex("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?(?:Z|[+-]\\d\\d(?::?\\d\\d)?)?"):logged_at}
        _client %{regex("[^\\s,]++"):network.client.ip:nullIf("-")}
        _request "(?:%{_method} %{regex("[^ ]++"):http.url} %{_version}"|(?![A-Z]+ [^ ]++ HTTP/[\d.]++" )(?:%{_method} +%{data:http.url}(?: +%{_version})? *|%{data:http.request_line:nullIf("-")})"(?= +(?:\d{1,3}|-)(?: |$)|$))
        _method %{regex("[A-Z][A-Z_-]*+"):http.method}
        _version HTTP/%{regex("[\\d.]++"):http.version}
        _status (?:%{regex("\\d{1,3}"):http.status_code:integer}|-)
        _agent (?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.useragent:nullIf("-")}"(?= |$)|"%{data:http.useragent}(?:"(?= |$)|$))
        _extra (?:,?\s+%{greedyData:http.extra_fields})?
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
