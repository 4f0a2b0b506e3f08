name: NGINX
is_enabled: true
filter:
  query: source:nginx
integration:
  group: Web
  sources: [nginx]
  formats:
    - 'Access log: common, combined, with a virtual host or extra fields'
    - Access log in JSON
    - Error log and start-up messages
    - Stream (TCP and UDP) access log
  multiline:
    continuation: 'stack traceback:|coroutine \d+:|\t|Stack trace:|#\d+ |PHP message: |" while reading '
processors:
  - type: pipeline
    name: Date of a JSON log
    is_enabled: true
    filter:
      query: '@time_iso8601:* OR @time_local:* OR @time:* OR @msec:* OR @ts:* OR (@timestamp:* -@timestamp:>99999999999)'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [time_iso8601, time_local, time, msec, ts, timestamp]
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
      query: '@remote_addr:* OR @request_uri:* OR @request_method:* OR @request_time:* OR @request:*'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [remote_addr, client_ip, remote_ip]
        target: network.client.ip
        preserve_source: true
      - type: attribute-remapper
        is_enabled: true
        sources: [request_method, method]
        target: http.method
        preserve_source: true
      - type: attribute-remapper
        is_enabled: true
        sources: [request_uri, uri, path, url]
        target: http.url
        preserve_source: true
      - type: grok-parser
        name: Request line
        is_enabled: true
        source: request
        grok:
          match_rules: |
            request_line %{_method} %{data:http.url} %{_version}
          support_rules: |
            _method %{regex("[A-Z][A-Z_-]*+"):http.method}
            _version HTTP/%{regex("[\\d.]++"):http.version}
      - type: attribute-remapper
        is_enabled: true
        sources: [response_status, status_code, response, status]
        target: http.status_code
        preserve_source: true
        target_format: integer
      - type: attribute-remapper
        is_enabled: true
        sources: [body_bytes_sent, bytes_sent, bytes]
        target: network.bytes_written
        preserve_source: true
        target_format: integer
      - type: attribute-remapper
        is_enabled: true
        sources: [request_length]
        target: network.bytes_read
        target_format: integer
      - type: attribute-remapper
        is_enabled: true
        sources: [http_referer, http_referrer, referer, referrer]
        target: http.referer
        preserve_source: true
      - type: attribute-remapper
        is_enabled: true
        sources: [http_user_agent, user_agent, agent]
        target: http.useragent
        preserve_source: true
      - type: attribute-remapper
        is_enabled: true
        sources: [request_id, req_id]
        target: http.request_id
        preserve_source: true
      - type: grok-parser
        name: User
        is_enabled: true
        source: remote_user
        grok:
          match_rules: |
            user %{notSpace:usr.name:nullIf("-")}
      - type: arithmetic-processor
        is_enabled: true
        expression: request_time * 1000000000
        target: duration
  - type: grok-parser
    name: Access and error logs
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        combined %{_combined}(?: "-")?
        access %{_common}(?:%{_agents}%{_forwarded})?%{_timing}%{_extra}
        error %{_nginx_error}
        startup nginx: (?:\[%{word:level}\] )?%{greedyData:message}
        stream %{_client} \[%{_clf_date}\] %{regex("TCP|UDP"):nginx.protocol} %{_status} (?:%{integer:network.bytes_written}|-) (?:%{integer:network.bytes_read}|-) (?:-1?|%{number:duration:scale(1000000000)})%{_extra}
        entrypoint %{regex("(?:/docker-entrypoint|\\d\\d-[\\w-]+)\\.sh"):logger.name}: (?:%{_level}: )?%{greedyData:message}
        other_access %{_loose_access}
        custom_access %{_any_access}
      support_rules: |
        _combined %{_client} - (?:-|%{notSpace:usr.name}(?<!")) \[%{date("dd/MMM/yyyy:HH:mm:ss Z"):logged_at}\] "%{_method} %{regex("[^ ]++"):http.url} %{_version}" %{integer:http.status_code} (?:%{integer:network.bytes_written}|-) "(?:-|%{regex("[^\"\\\\]*+"):http.referer})" "(?:-|%{regex("[^\"\\\\]*+"):http.useragent})"
        _client %{regex("[^\\s,]++"):network.client.ip:nullIf("-")}
        _method %{regex("[A-Z][A-Z_-]*+"):http.method}
        _version HTTP/%{regex("[\\d.]++"):http.version}
        _level_word (?i:INFO|DEBUG|WARN(?:ING)?|ERROR|TRACE|FATAL|SEVERE|CRITICAL|NOTICE|FINE(?:R|ST)?|CONFIG|VERBOSE|SILLY|D?PANIC)\b
        _common %{_who}\[%{_clf_date}\] +(?:%{regex("[\\w-]+\\.[\\w.:-]+"):http.host} )?%{_request} +%{_status}(?: (?:%{integer:network.bytes_written}|-))?
        _who (?:%{_client} %{_identity}|%{_vhost} (?=%{ip} |\S+ - \S+ \[)%{_client} %{_identity}|(?:%{_vhost} )?%{_client}, ?%{regex("[^\\s,]+(?:, ?[^\\s,]+)*"):http.x_forwarded_for} %{_identity}|%{_client} - \[%{regex("[^\\]]*"):http.x_forwarded_for}\] %{_identity}|%{_client} - %{regex("[^\\[]*?"):usr.name:nullIf("-")}|%{_client}(?: %{regex("[^\\[]*?"):http.client_details:nullIf("-")})?) +(?=\[)
        _identity %{notSpace:http.ident:nullIf("-")} (?:""|%{notSpace:usr.name:nullIf("-")})
        _vhost %{regex("[^\\s:,]+"):http.host}(?::%{integer:network.destination.port})?
        _clf_date (?>%{date("d/MMM/yyyy:HH:mm:ss Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSSSSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss"):logged_at}|%{date("d/MMM/yyyy HH:mm:ss"):logged_at}|%{_iso}|%{date("EEE, dd MMM yyyy HH:mm:ss z"):logged_at})
        _iso %{regex("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?(?:Z|[+-]\\d\\d(?::?\\d\\d)?)?"):logged_at}
        _request "(?:%{_method} %{regex("[^ ]++"):http.url} %{_version}"|(?![A-Z]+ [^ ]++ HTTP/[\d.]++" )(?:%{_method} +%{data:http.url}(?: +%{_version})? *|%{data:http.request_line:nullIf("-")})"(?= +(?:\d{1,3}|-)(?: |$)|$))
        _status (?:%{regex("\\d{1,3}"):http.status_code:integer}|-)
        _agents [ ]+(?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.referer:nullIf("-")}"|"%{data:http.referer}"|-) +(?:%{_agent}|-(?= |$))
        _agent (?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.useragent:nullIf("-")}"(?= |$)|"%{data:http.useragent}(?:"(?= |$)|$))
        _forwarded (?: "%{regex("-|[\\da-fA-F]*[.:][\\da-fA-F]*[.:][\\da-fA-F.:, ]+"):http.x_forwarded_for:nullIf("-")}")?
        _timing (?:(?=.*?\s(?:rt|request_time)[=:]"?%{number:duration:scale(1000000000)}))?
        _extra (?:,?\s+%{greedyData:http.extra_fields})?
        _nginx_error %{date("yyyy/MM/dd HH:mm:ss"):logged_at} \[%{word:level}\] %{integer:process.pid}(?:#%{integer:process.tid})?: (?:\*%{integer:nginx.connection} )?(?:(?=.*?%{_nginx_context}))?%{greedyData:message}
        _nginx_context , client: %{regex("[^,\\s]+"):network.client.ip}, server: %{regex("[^,]*"):nginx.server}(?:, request: "(?:%{_method} %{data:http.url} %{_version}|%{data:http.request_line})")?(?:, subrequest: "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):nginx.subrequest:nullIf("-")}")?(?:, upstream: "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):nginx.upstream:nullIf("-")}")?(?:, host: "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.host:nullIf("-")}")?(?:, referrer: "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.referer:nullIf("-")}")?(?:, request_id: "%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.request_id:nullIf("-")}")?$
        _level %{_level_word:level}
        _loose_access %{_who}\[%{_clf_date}\]%{_loose_request}%{_extra}
        _loose_request (?:(?=.*?\b%{_method} %{notSpace:http.url} %{_version}))?(?:(?=.*?(?:HTTP/[\d.]+"\s|\bstatus[=:] ?"?)%{regex("[1-5]\\d\\d"):http.status_code:integer}\b))?
        _any_access %{_loose_request}(?:.*?\b(?=\d\d/\w{3}/)|(?=.* HTTP/)(?:[^?]*?[\s\[\x22=])??(?=\d{4}-\d\d-\d\dT))%{_clf_date}.*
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
