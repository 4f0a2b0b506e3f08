name: lighttpd
is_enabled: true
filter:
  query: source:lighttpd
integration:
  group: Web
  sources: [lighttpd]
  formats:
    - Access log, default and combined
    - Error log, old and new
processors:
  - type: grok-parser
    name: Access and error logs
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        access %{_client} %{notSpace:http.host:nullIf("-")} %{notSpace:usr.name:nullIf("-")} \[%{_clf_date}\] %{_request} %{_status} (?:%{integer:network.bytes_written}|-)(?:%{_agents})?%{_extra}
        other_access %{_common}(?:%{_agents})?%{_extra}
        error (?:%{_when}:? ?)?\(%{regex("[^\\s()]+?"):logger.file}\.%{integer:logger.line}\) ?%{greedyData:message}
        dated_line %{_when}: %{greedyData:message}
      support_rules: |
        _client %{regex("[^\\s,]++"):network.client.ip:nullIf("-")}
        _clf_date (?>%{date("d/MMM/yyyy:HH:mm:ss Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSSSSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss"):logged_at}|%{date("d/MMM/yyyy HH:mm:ss"):logged_at}|%{_iso}|%{date("EEE, dd MMM yyyy HH:mm:ss z"):logged_at})
        _iso %{regex("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?(?:Z|[+-]\\d\\d(?::?\\d\\d)?)?"):logged_at}
        _request "(?:%{_method} %{regex("[^ ]++"):http.url} %{_version}"|(?![A-Z]+ [^ ]++ HTTP/[\d.]++" )(?:%{_method} +%{data:http.url}(?: +%{_version})? *|%{data:http.request_line:nullIf("-")})"(?= +(?:\d{1,3}|-)(?: |$)|$))
        _method %{regex("[A-Z][A-Z_-]*+"):http.method}
        _version HTTP/%{regex("[\\d.]++"):http.version}
        _status (?:%{regex("\\d{1,3}"):http.status_code:integer}|-)
        _agents [ ]+(?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.referer:nullIf("-")}"|"%{data:http.referer}"|-) +(?:%{_agent}|-(?= |$))
        _agent (?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.useragent:nullIf("-")}"(?= |$)|"%{data:http.useragent}(?:"(?= |$)|$))
        _extra (?:,?\s+%{greedyData:http.extra_fields})?
        _common %{_who}\[%{_clf_date}\] +(?:%{regex("[\\w-]+\\.[\\w.:-]+"):http.host} )?%{_request} +%{_status}(?: (?:%{integer:network.bytes_written}|-))?
        _who (?:%{_client} %{_identity}|%{_vhost} (?=%{ip} |\S+ - \S+ \[)%{_client} %{_identity}|(?:%{_vhost} )?%{_client}, ?%{regex("[^\\s,]+(?:, ?[^\\s,]+)*"):http.x_forwarded_for} %{_identity}|%{_client} - \[%{regex("[^\\]]*"):http.x_forwarded_for}\] %{_identity}|%{_client} - %{regex("[^\\[]*?"):usr.name:nullIf("-")}|%{_client}(?: %{regex("[^\\[]*?"):http.client_details:nullIf("-")})?) +(?=\[)
        _identity %{notSpace:http.ident:nullIf("-")} (?:""|%{notSpace:usr.name:nullIf("-")})
        _vhost %{regex("[^\\s:,]+"):http.host}(?::%{integer:network.destination.port})?
        _when (?>%{_iso}|%{_local_time}|%{_offset_time}|%{_named_time})
        _local_time (?>%{date("yyyy-MM-dd HH:mm:ss,SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.S"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss:SSS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss"):logged_at})(?! ?(?:Z\b|[+-]\d\d:?\d\d\b|%{_zone_name}))
        _zone_name (?:UTC|GMT|[ECMP][SD]T|[CEW]ES?T|[BIJK]ST)\b
        _offset_time (?>%{date("yyyy-MM-dd HH:mm:ss Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ssZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSSSS Z"):logged_at})(?: %{_zone_name})?
        _named_time (?=\S+ \S+ %{_zone_name})(?>%{date("yyyy-MM-dd HH:mm:ss z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS z"):logged_at})
  - type: message-remapper
    is_enabled: true
    sources: [message]
  - type: pipeline
    name: The error log has no levels
    is_enabled: true
    filter:
      query: '@logger.file:*'
    processors:
      - type: grok-parser
        name: Words that show trouble
        is_enabled: true
        source: message
        ignore_header: true
        grok:
          match_rules: |
            warning .*?\b%{regex("(?i:warning)"):level:lowercase}\b.*
            failure .*?\b%{regex("(?i:error|failed|cannot|can't|couldn't|refused|denied|invalid|unexpected|died|down)"):lighttpd.failure:lowercase}\b.*
      - type: category-processor
        is_enabled: true
        target: level
        categories:
          - name: error
            filter:
              query: '@lighttpd.failure:*'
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
