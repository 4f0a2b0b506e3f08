name: HAProxy
is_enabled: true
filter:
  query: source:haproxy
integration:
  group: Web
  sources: [haproxy]
  formats:
    - HTTP, HTTPS, TCP and CLF logs
    - Default connection log and connection errors
    - Server state changes and start-up messages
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
  - type: grok-parser
    name: Traffic and process logs
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        http %{_start}%{_accepted} %{_route} (?:-1?|\+?%{number:haproxy.time.request:scale(1000000)})/(?:-1?|\+?%{number:haproxy.time.queue:scale(1000000)})/(?:-1?|\+?%{number:haproxy.time.connect:scale(1000000)})/(?:-1?|\+?%{number:haproxy.time.response:scale(1000000)})/(?:-1?|\+?%{number:duration:scale(1000000)}) (?:-1|%{_status}) \+?%{integer:network.bytes_written} %{notSpace:haproxy.request_cookie:nullIf("-")} %{notSpace:haproxy.response_cookie:nullIf("-")} %{notSpace:haproxy.termination_state} %{_counts}(?: \{%{regex("[^}]*"):haproxy.request_headers}\})?(?: \{%{regex("[^}]*"):haproxy.response_headers}\})? (?:%{regex("[^\"]+?"):haproxy.extra_fields} )?%{_request_line}(?: \d+/\S+ %{regex("[^\\s/]*"):tls.server_name:nullIf("-")}/%{regex("[^\\s/]*"):tls.version:nullIf("-")}/%{notSpace:tls.cipher:nullIf("-")})?%{_extra}
        tcp %{_start}%{_accepted} %{_route} (?:-1?|\+?%{number:haproxy.time.queue:scale(1000000)})/(?:-1?|\+?%{number:haproxy.time.connect:scale(1000000)})/(?:-1?|\+?%{number:duration:scale(1000000)}) \+?%{integer:network.bytes_written} %{notSpace:haproxy.termination_state} %{_counts}%{_extra}
        connection_error %{_start}%{_accepted} %{regex("[^\\s/]+"):haproxy.frontend}/%{regex("\\S+"):haproxy.listener}: (?=%{greedyData:error.message})%{greedyData:message}
        clf %{_start}%{_common}(?:%{_agents})?%{_extra}
        custom %{_start}%{_accepted}(?: %{_route})?(?:(?=.*?"%{_method} %{notSpace:http.url} %{_version}"))?(?:(?=.*? [\d/+-]+/[\d+-]+ %{regex("[1-5]\\d\\d"):http.status_code:integer} \+?\d+ ))?%{_extra}
        connect %{_start}Connect from %{_client_port} to %{_destination} \(%{regex("[^/]+"):haproxy.frontend}/%{word:haproxy.mode}\)
        process %{_start}\[%{regex("NOTICE|WARNING|ALERT|EMERG|INFO|DIAG"):level}\] +(?:%{regex("\\d+/\\d+"):haproxy.clock} )?(?:\(%{integer:process.pid}\) ?)?: %{greedyData:message}
        event %{_start}(?=(?:[Bb]ackup )?Server \S+ |(?:Proxy|[Bb]ackend|Stopping|Pausing|Health check|Agent check) )%{greedyData:message}
      support_rules: |
        _start (?:%{regex("[\\w-]+"):syslog.appname}\[%{integer:syslog.procid}\]: )?
        _accepted (?:%{_client_port}|%{regex("[^\\s\\[]+"):network.client.ip}) \[(?>%{date("dd/MMM/yyyy:HH:mm:ss.SSS"):logged_at}(?=\])|%{_clf_date})\]
        _client_port \[?%{regex("[^\\s\\[\\]]+"):network.client.ip}\]?:%{integer:network.client.port}
        _clf_date (?>%{date("d/MMM/yyyy:HH:mm:ss Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSSSSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss"):logged_at}|%{date("d/MMM/yyyy HH:mm:ss"):logged_at}|%{_iso}|%{date("EEE, dd MMM yyyy HH:mm:ss z"):logged_at})
        _iso %{regex("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?(?:Z|[+-]\\d\\d(?::?\\d\\d)?)?"):logged_at}
        _route %{notSpace:haproxy.frontend} %{regex("[^\\s/]+"):haproxy.backend}/%{notSpace:haproxy.server}
        _status (?:%{regex("\\d{1,3}"):http.status_code:integer}|-)
        _counts %{integer:haproxy.connections.active}/%{integer:haproxy.connections.frontend}/%{integer:haproxy.connections.backend}/%{integer:haproxy.connections.server}/\+?%{integer:haproxy.retries} %{integer:haproxy.queue.server}/%{integer:haproxy.queue.backend}
        _request_line "(?:%{_method} %{regex("[^ \"]++"):http.url}(?: %{_version})?|%{regex("[^\"]*+"):http.request_line})(?:"|$)
        _method %{regex("[A-Z][A-Z_-]*+"):http.method}
        _version HTTP/%{regex("[\\d.]++"):http.version}
        _extra (?:,?\s+%{greedyData:http.extra_fields})?
        _common %{_who}\[%{_clf_date}\] +(?:%{regex("[\\w-]+\\.[\\w.:-]+"):http.host} )?%{_request} +%{_status}(?: (?:%{integer:network.bytes_written}|-))?
        _who (?:%{_client} %{_identity}|%{_vhost} (?=%{ip} |\S+ - \S+ \[)%{_client} %{_identity}|(?:%{_vhost} )?%{_client}, ?%{regex("[^\\s,]+(?:, ?[^\\s,]+)*"):http.x_forwarded_for} %{_identity}|%{_client} - \[%{regex("[^\\]]*"):http.x_forwarded_for}\] %{_identity}|%{_client} - %{regex("[^\\[]*?"):usr.name:nullIf("-")}|%{_client}(?: %{regex("[^\\[]*?"):http.client_details:nullIf("-")})?) +(?=\[)
        _client %{regex("[^\\s,]++"):network.client.ip:nullIf("-")}
        _identity %{notSpace:http.ident:nullIf("-")} (?:""|%{notSpace:usr.name:nullIf("-")})
        _vhost %{regex("[^\\s:,]+"):http.host}(?::%{integer:network.destination.port})?
        _request "(?:%{_method} %{regex("[^ ]++"):http.url} %{_version}"|(?![A-Z]+ [^ ]++ HTTP/[\d.]++" )(?:%{_method} +%{data:http.url}(?: +%{_version})? *|%{data:http.request_line:nullIf("-")})"(?= +(?:\d{1,3}|-)(?: |$)|$))
        _agents [ ]+(?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.referer:nullIf("-")}"|"%{data:http.referer}"|-) +(?:%{_agent}|-(?= |$))
        _agent (?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.useragent:nullIf("-")}"(?= |$)|"%{data:http.useragent}(?:"(?= |$)|$))
        _destination \[?%{regex("[^\\s\\[\\]]+"):network.destination.ip}\]?:%{integer:network.destination.port}
  - type: message-remapper
    is_enabled: true
    sources: [message]
  - type: grok-parser
    name: Server state
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        server_state (?:[Bb]ackup )?Server %{regex("[^\\s/]+"):haproxy.backend}/%{notSpace:haproxy.server} is (?:going )?%{regex("UP|DOWN|DRAIN"):haproxy.state}.*
        proxy_state Proxy %{notSpace:haproxy.proxy} %{regex("started|stopped"):haproxy.state}.*
        no_server (?:[Bb]ackend|proxy) '?%{regex("[^\\s']+"):haproxy.backend}'? has %{regex("no server"):haproxy.state} available!
  - type: category-processor
    name: Status of a line without a response
    is_enabled: true
    target: haproxy.severity
    categories:
      - name: error
        filter:
          query: '@haproxy.state:(DOWN OR "no server") OR @error.message:* OR @haproxy.termination_state:(S* OR s* OR R* OR I*)'
      - name: warning
        filter:
          query: '@haproxy.termination_state:(C* OR c* OR P*)'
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
    sources: [http.status_category, level, haproxy.severity]
