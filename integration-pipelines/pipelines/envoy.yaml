name: Envoy
is_enabled: true
filter:
  query: source:envoy
integration:
  group: Web
  sources: [envoy]
  formats:
    - Default access log, for HTTP and TCP
    - Istio's access log, old and new
    - Access log in JSON
    - Application log, in Envoy's and Istio's layouts
  multiline:
    continuation: ''':?[\w-]+'', ''|\s+\S'
processors:
  - type: pipeline
    name: Date of a JSON log
    is_enabled: true
    filter:
      query: '@start_time:* OR @time:* OR (@timestamp:* -@timestamp:>99999999999)'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [start_time, time, timestamp]
        target: date_text
        preserve_source: true
        target_format: string
      - type: grok-parser
        name: Only what can be a date
        is_enabled: true
        source: date_text
        grok:
          match_rules: |
            text_date \[?(?:%{_when}|%{_clf_date}|%{_slashed})\]?
            epoch_seconds %{regex("[12]\\d{9}(?:\\.\\d+)?|[12]\\.\\d+E9"):logged_at:scale(1000)}
            epoch_millis_or_finer %{regex("[12]\\d{12}"):logged_at:integer}(?:\d{3}|\d{6}|\.\d+)?
          support_rules: |
            _when (?>%{_iso}|%{_local_time}|%{_offset_time}|%{_named_time})
            _iso %{regex("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?(?:Z|[+-]\\d\\d(?::?\\d\\d)?)?"):logged_at}
            _local_time (?>%{date("yyyy-MM-dd HH:mm:ss,SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.S"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss:SSS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss"):logged_at})(?! ?(?:Z\b|[+-]\d\d:?\d\d\b|%{_zone_name}))
            _zone_name (?:UTC|GMT|[ECMP][SD]T|[CEW]ES?T|[BIJK]ST)\b
            _offset_time (?>%{date("yyyy-MM-dd HH:mm:ss Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ssZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSSSS Z"):logged_at})(?: %{_zone_name})?
            _named_time (?=\S+ \S+ %{_zone_name})(?>%{date("yyyy-MM-dd HH:mm:ss z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS z"):logged_at})
            _clf_date (?>%{date("d/MMM/yyyy:HH:mm:ss Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSSSSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss"):logged_at}|%{date("d/MMM/yyyy HH:mm:ss"):logged_at}|%{_iso}|%{date("EEE, dd MMM yyyy HH:mm:ss z"):logged_at})
            _slashed (?>%{date("yyyy/MM/dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy/MM/dd HH:mm:ss"):logged_at})
      - type: exclude-attribute
        is_enabled: true
        attribute_to_exclude: date_text
  - type: pipeline
    name: JSON access log
    is_enabled: true
    filter:
      query: '@response_code:* OR @response_flags:*'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [method]
        target: http.method
      - type: attribute-remapper
        is_enabled: true
        sources: [path, x-envoy-origin-path]
        target: http.url
        preserve_source: true
      - type: attribute-remapper
        is_enabled: true
        sources: [response_code]
        target: http.status_code
        target_format: integer
      - type: attribute-remapper
        is_enabled: true
        sources: [bytes_received]
        target: network.bytes_read
        target_format: integer
      - type: attribute-remapper
        is_enabled: true
        sources: [bytes_sent]
        target: network.bytes_written
        target_format: integer
      - type: attribute-remapper
        is_enabled: true
        sources: [user_agent, user-agent]
        target: http.useragent
        preserve_source: true
      - type: attribute-remapper
        is_enabled: true
        sources: [request_id, x-request-id]
        target: http.request_id
        preserve_source: true
      - type: attribute-remapper
        is_enabled: true
        sources: [authority]
        target: http.host
      - type: attribute-remapper
        is_enabled: true
        sources: [response_flags]
        target: envoy.response_flags
      - type: grok-parser
        name: Client
        is_enabled: true
        source: downstream_remote_address
        grok:
          match_rules: |
            client %{_client_port}
          support_rules: |
            _client_port \[?%{regex("[^\\s\\[\\]]+"):network.client.ip}\]?:%{integer:network.client.port}
      - type: grok-parser
        name: Protocol
        is_enabled: true
        source: protocol
        grok:
          match_rules: |
            protocol %{_version}
          support_rules: |
            _version HTTP/%{regex("[\\d.]++"):http.version}
      - type: arithmetic-processor
        is_enabled: true
        expression: duration * 1000000
        target: duration
  - type: grok-parser
    name: Access and application logs
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        access %{_head}(?: %{notSpace:envoy.response_code_details:nullIf("-")} %{notSpace:envoy.termination_details:nullIf("-")} "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):envoy.upstream_failure:nullIf("-")}"| "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):envoy.mixer_status:nullIf("-")}"(?: "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):envoy.upstream_failure:nullIf("-")}")?)? (?:%{integer:network.bytes_read}|-) (?:%{integer:network.bytes_written}|-) (?:-1?|\+?%{number:duration:scale(1000000)}) (?:-1?|\+?%{number:envoy.upstream_time:scale(1000000)}) (?:(?="%{ip:network.client.ip}[",](?!.*" \S+ \S+ \S+ \S+:\d)))?"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.x_forwarded_for:nullIf("-")}" %{_agent} "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.request_id:nullIf("-")}" "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.host:nullIf("-")}" "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):envoy.upstream_host:nullIf("-")}"(?: %{notSpace:envoy.upstream_cluster:nullIf("-")} %{notSpace:envoy.upstream_local_address:nullIf("-")} (?:%{_destination}|-) (?:%{_client_port}|-)(?: %{notSpace:tls.server_name:nullIf("-")}(?: %{notSpace:envoy.route:nullIf("-")})?)?)?%{_extra}
        custom_access %{_head}%{_extra}
        application \[%{_when}\]\[%{integer:process.tid}\]\[%{word:level}\]\[%{regex("[^\\]]*"):logger.name}\] ?(?:\[?%{regex("[^\\s:\\]]+\\.(?:cc|h)"):logger.file}:%{integer:logger.line}\]? ?)?%{greedyData:message}
        istio %{_iso}\s+%{regex("info|warn(?:ing)?|error|debug|trace|critical|fatal"):level}\s+(?:%{regex("[\\w -]+?"):logger.name}(?: %{regex("\\S+/[^\\s:]+"):logger.file}:%{integer:logger.line})?\t)?%{greedyData:message}
        dated_line \[%{_when}\] ?%{greedyData:message}
      support_rules: |
        _head \[%{_when}\] "(?:-|%{_method}) (?:-|%{data:http.url}) (?:%{_version}|-)" %{_status} %{notSpace:envoy.response_flags:nullIf("-")}
        _when (?>%{_iso}|%{_local_time}|%{_offset_time}|%{_named_time})
        _iso %{regex("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?(?:Z|[+-]\\d\\d(?::?\\d\\d)?)?"):logged_at}
        _local_time (?>%{date("yyyy-MM-dd HH:mm:ss,SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.S"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss:SSS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss"):logged_at})(?! ?(?:Z\b|[+-]\d\d:?\d\d\b|%{_zone_name}))
        _zone_name (?:UTC|GMT|[ECMP][SD]T|[CEW]ES?T|[BIJK]ST)\b
        _offset_time (?>%{date("yyyy-MM-dd HH:mm:ss Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ssZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSSSS Z"):logged_at})(?: %{_zone_name})?
        _named_time (?=\S+ \S+ %{_zone_name})(?>%{date("yyyy-MM-dd HH:mm:ss z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS z"):logged_at})
        _method %{regex("[A-Z][A-Z_-]*+"):http.method}
        _version HTTP/%{regex("[\\d.]++"):http.version}
        _status (?:%{regex("\\d{1,3}"):http.status_code:integer}|-)
        _agent (?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.useragent:nullIf("-")}"(?= |$)|"%{data:http.useragent}(?:"(?= |$)|$))
        _destination \[?%{regex("[^\\s\\[\\]]+"):network.destination.ip}\]?:%{integer:network.destination.port}
        _client_port \[?%{regex("[^\\s\\[\\]]+"):network.client.ip}\]?:%{integer:network.client.port}
        _extra (?:,?\s+%{greedyData:http.extra_fields})?
  - type: message-remapper
    is_enabled: true
    sources: [message]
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
    sources: [http.status_category, level]
