name: Apache HTTP Server
is_enabled: true
filter:
  query: source:apache
integration:
  group: Web
  sources: [apache]
  formats:
    - 'Access log: common, combined, vhost_combined, with extra fields'
    - SSL request log
    - Access log in JSON
    - Error log of 1.3 to 2.4, and start-up messages
processors:
  - type: pipeline
    name: Date of a JSON log
    is_enabled: true
    filter:
      query: '@time:* OR (@timestamp:* -@timestamp:>99999999999)'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [time, timestamp]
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
      query: '@remoteIP:* OR @remote_addr:* OR @remote_ip:* OR @method:* OR @request:*'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [remoteIP, remote_addr, remote_ip, client_ip]
        target: network.client.ip
        preserve_source: true
      - type: attribute-remapper
        is_enabled: true
        sources: [method, request_method]
        target: http.method
        preserve_source: true
      - type: attribute-remapper
        is_enabled: true
        sources: [request_uri, uri, url, request]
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
        sources: [status_code, status]
        target: http.status_code
        preserve_source: true
        target_format: integer
      - type: attribute-remapper
        is_enabled: true
        sources: [bytes_sent, bytes, size]
        target: network.bytes_written
        preserve_source: true
        target_format: integer
      - type: attribute-remapper
        is_enabled: true
        sources: [referer, referrer]
        target: http.referer
        preserve_source: true
      - type: attribute-remapper
        is_enabled: true
        sources: [userAgent, user_agent, useragent]
        target: http.useragent
        preserve_source: true
  - type: grok-parser
    name: Access and error logs
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        combined %{_combined}
        access %{_common}(?:%{_agents}%{_forwarded})?%{_extra}
        error (?:\[(?:%{_ctime}|%{_when})\] |(?=\[\w*:\w+\] \[pid))(?:\[(?:%{regex("[\\w.-]*"):logger.name:nullIf("-")}:)?%{regex("emerg|alert|crit|error|warn|notice|info|debug|trace\\d"):level}\] ?)?%{_error_details}%{greedyData:message}
        ssl_request \[%{_clf_date}\] %{_client} (?=TLS|SSL)%{notSpace:tls.version:nullIf("-")} %{notSpace:tls.cipher:nullIf("-")} "%{_method} %{data:http.url} %{_version}" (?:%{integer:network.bytes_written}|-)%{_extra}
        startup (?=(?:\(\d+\)[^:]+: )?%{regex("AH\\d{5}"):error.code}: |(?:httpd|apache2): )%{greedyData:message}
        other_access %{_loose_access}
        custom_access %{_any_access}
      support_rules: |
        _combined %{_client} - (?:-|%{notSpace:usr.name}(?<!")) \[%{date("dd/MMM/yyyy:HH:mm:ss Z"):logged_at}\] "%{_method} %{regex("[^ ]++"):http.url} %{_version}" %{integer:http.status_code} (?:%{integer:network.bytes_written}|-) "(?:-|%{regex("[^\"\\\\]*+"):http.referer})" "(?:-|%{regex("[^\"\\\\]*+"):http.useragent})"
        _client %{regex("[^\\s,]++"):network.client.ip:nullIf("-")}
        _method %{regex("[A-Z][A-Z_-]*+"):http.method}
        _version HTTP/%{regex("[\\d.]++"):http.version}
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
        _extra (?:,?\s+%{greedyData:http.extra_fields})?
        _ctime (?>%{date("EEE MMM d HH:mm:ss.SSSSSS yyyy"):logged_at}|%{date("EEE MMM d HH:mm:ss yyyy"):logged_at}|%{date("EEE MMM  d HH:mm:ss yyyy"):logged_at}|%{date("EEE MMM d HH:mm:ss.SSS yyyy"):logged_at})
        _when (?>%{_iso}|%{_local_time}|%{_offset_time}|%{_named_time})
        _local_time (?>%{date("yyyy-MM-dd HH:mm:ss,SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.S"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss:SSS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss"):logged_at})(?! ?(?:Z\b|[+-]\d\d:?\d\d\b|%{_zone_name}))
        _zone_name (?:UTC|GMT|[ECMP][SD]T|[CEW]ES?T|[BIJK]ST)\b
        _offset_time (?>%{date("yyyy-MM-dd HH:mm:ss Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ssZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSSSS Z"):logged_at})(?: %{_zone_name})?
        _named_time (?=\S+ \S+ %{_zone_name})(?>%{date("yyyy-MM-dd HH:mm:ss z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS z"):logged_at})
        _error_details (?:\[pid %{integer:process.pid}(?::tid %{integer:process.tid})?\] ?)?(?:%{regex("[\\w.-]+"):logger.file}\(%{integer:logger.line}\): )?(?:\(%{integer:apache.os_error.code}\)%{regex("[^:\\[]+"):apache.os_error.text}: )?(?:\[(?:client|remote) (?:(?=%{ip}\])(?![^\]]*:\d{5}\])%{ip:network.client.ip}|%{_client_port}|%{regex("[^\\]]+"):network.client.ip})\] ?)?(?:(?=%{regex("AH\\d{5}"):error.code}))?(?:(?=.*?, referer:? %{notSpace:http.referer}$))?
        _client_port \[?%{regex("[^\\s\\[\\]]+"):network.client.ip}\]?:%{integer:network.client.port}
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
