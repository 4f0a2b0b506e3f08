name: Traefik
is_enabled: true
filter:
  query: source:traefik
integration:
  group: Web
  sources: [traefik]
  formats:
    - Access log in CLF and JSON, versions 1 to 3
    - 'Application log: console (version 3, with or without colours), logfmt and JSON'
processors:
  - type: pipeline
    name: Date of a JSON log
    is_enabled: true
    filter:
      query: '@StartUTC:* OR @StartLocal:* OR @time:* OR (@timestamp:* -@timestamp:>99999999999)'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [StartUTC, StartLocal, time, timestamp]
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
      query: '@RequestMethod:* OR @DownstreamStatus:*'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [ClientHost]
        target: network.client.ip
      - type: attribute-remapper
        is_enabled: true
        sources: [ClientPort]
        target: network.client.port
        target_format: integer
      - type: grok-parser
        name: User
        is_enabled: true
        source: ClientUsername
        grok:
          match_rules: |
            user %{notSpace:usr.name:nullIf("-")}
      - type: attribute-remapper
        is_enabled: true
        sources: [RequestMethod]
        target: http.method
      - type: attribute-remapper
        is_enabled: true
        sources: [RequestPath]
        target: http.url
      - type: attribute-remapper
        is_enabled: true
        sources: [RequestHost]
        target: http.host
      - type: grok-parser
        name: Protocol
        is_enabled: true
        source: RequestProtocol
        grok:
          match_rules: |
            protocol %{_version}
          support_rules: |
            _version HTTP/%{regex("[\\d.]++"):http.version}
      - type: attribute-remapper
        is_enabled: true
        sources: [DownstreamStatus]
        target: http.status_code
        target_format: integer
      - type: attribute-remapper
        is_enabled: true
        sources: [DownstreamContentSize]
        target: network.bytes_written
        target_format: integer
      - type: attribute-remapper
        is_enabled: true
        sources: [RequestContentSize]
        target: network.bytes_read
        target_format: integer
      - type: attribute-remapper
        is_enabled: true
        sources: [Duration]
        target: duration
      - type: attribute-remapper
        is_enabled: true
        sources: [request_User-Agent]
        target: http.useragent
      - type: attribute-remapper
        is_enabled: true
        sources: [request_Referer]
        target: http.referer
      - type: attribute-remapper
        is_enabled: true
        sources: [RouterName, FrontendName]
        target: traefik.router
        preserve_source: true
  - type: grok-parser
    name: Access and application logs
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        access %{_common}(?:%{_agents}(?: (?:%{integer:traefik.request_count}|-) (?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):traefik.router:nullIf("-")}"|-) (?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):traefik.server_url:nullIf("-")}"|-) %{number:duration:scale(1000000)}ms)?)?%{_extra}
        console %{_colour}%{_iso}%{_colour} %{_colour}%{regex("TRC|DBG|INF|WRN|ERR|FTL|PNC"):level}%{_colour} ?(?:%{_colour}%{regex("[^\\s:]+\\.go"):logger.file}:%{integer:logger.line}%{_colour} >%{_colour} )?(?:(?=.*?\berror=%{_colour}"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):error.message:nullIf("-")}"))?%{greedyData:message}
        other_access %{_loose_access}
        logfmt time="%{_when}" level=%{word:level}(?: msg=(?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):message:nullIf("-")}"|%{notSpace:message}))?(?: %{greedyData:traefik:keyvalue("=","/:")})?
        standard_logger %{_slashed} %{greedyData:message}
      support_rules: |
        _common %{_who}\[%{_clf_date}\] +(?:%{regex("[\\w-]+\\.[\\w.:-]+"):http.host} )?%{_request} +%{_status}(?: (?:%{integer:network.bytes_written}|-))?
        _who (?:%{_client} %{_identity}|%{_vhost} (?=%{ip} |\S+ - \S+ \[)%{_client} %{_identity}|(?:%{_vhost} )?%{_client}, ?%{regex("[^\\s,]+(?:, ?[^\\s,]+)*"):http.x_forwarded_for} %{_identity}|%{_client} - \[%{regex("[^\\]]*"):http.x_forwarded_for}\] %{_identity}|%{_client} - %{regex("[^\\[]*?"):usr.name:nullIf("-")}|%{_client}(?: %{regex("[^\\[]*?"):http.client_details:nullIf("-")})?) +(?=\[)
        _client %{regex("[^\\s,]++"):network.client.ip:nullIf("-")}
        _identity %{notSpace:http.ident:nullIf("-")} (?:""|%{notSpace:usr.name:nullIf("-")})
        _vhost %{regex("[^\\s:,]+"):http.host}(?::%{integer:network.destination.port})?
        _clf_date (?>%{date("d/MMM/yyyy:HH:mm:ss Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSSSSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss"):logged_at}|%{date("d/MMM/yyyy HH:mm:ss"):logged_at}|%{_iso}|%{date("EEE, dd MMM yyyy HH:mm:ss z"):logged_at})
        _iso %{regex("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?(?:Z|[+-]\\d\\d(?::?\\d\\d)?)?"):logged_at}
        _request "(?:%{_method} %{regex("[^ ]++"):http.url} %{_version}"|(?![A-Z]+ [^ ]++ HTTP/[\d.]++" )(?:%{_method} +%{data:http.url}(?: +%{_version})? *|%{data:http.request_line:nullIf("-")})"(?= +(?:\d{1,3}|-)(?: |$)|$))
        _method %{regex("[A-Z][A-Z_-]*+"):http.method}
        _version HTTP/%{regex("[\\d.]++"):http.version}
        _status (?:%{regex("\\d{1,3}"):http.status_code:integer}|-)
        _agents [ ]+(?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.referer:nullIf("-")}"|"%{data:http.referer}"|-) +(?:%{_agent}|-(?= |$))
        _agent (?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.useragent:nullIf("-")}"(?= |$)|"%{data:http.useragent}(?:"(?= |$)|$))
        _extra (?:,?\s+%{greedyData:http.extra_fields})?
        _colour (?:\x1b?\[[\d;]*m)*
        _loose_access %{_who}\[%{_clf_date}\]%{_loose_request}%{_extra}
        _loose_request (?:(?=.*?\b%{_method} %{notSpace:http.url} %{_version}))?(?:(?=.*?(?:HTTP/[\d.]+"\s|\bstatus[=:] ?"?)%{regex("[1-5]\\d\\d"):http.status_code:integer}\b))?
        _when (?>%{_iso}|%{_local_time}|%{_offset_time}|%{_named_time})
        _local_time (?>%{date("yyyy-MM-dd HH:mm:ss,SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.S"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss:SSS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss"):logged_at})(?! ?(?:Z\b|[+-]\d\d:?\d\d\b|%{_zone_name}))
        _zone_name (?:UTC|GMT|[ECMP][SD]T|[CEW]ES?T|[BIJK]ST)\b
        _offset_time (?>%{date("yyyy-MM-dd HH:mm:ss Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ssZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSSSS Z"):logged_at})(?: %{_zone_name})?
        _named_time (?=\S+ \S+ %{_zone_name})(?>%{date("yyyy-MM-dd HH:mm:ss z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS z"):logged_at})
        _slashed (?>%{date("yyyy/MM/dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy/MM/dd HH:mm:ss"):logged_at})
  - type: message-remapper
    is_enabled: true
    sources: [message]
  - type: lookup-processor
    name: Levels that the status remapper would misread
    is_enabled: true
    source: level
    target: logger.severity
    lookup_table: ['PNC,emergency', 'panic,emergency']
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
    sources: [http.status_category, logger.severity, level]
