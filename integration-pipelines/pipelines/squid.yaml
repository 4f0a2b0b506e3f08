name: Squid
is_enabled: true
filter:
  query: source:squid
integration:
  group: Web
  sources: [squid]
  formats:
    - 'Access log: native, common and combined'
    - cache.log
    - store.log
  multiline:
    continuation: '\s+\S|CPU Usage: |Maximum Resident Size: |Page faults with |Memory (?:usage|accounted)'
processors:
  - type: grok-parser
    name: Access, cache and store logs
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        native %{_epoch} +(?:-1?|\+?%{number:duration:scale(1000000)}) %{_client} %{regex("[\\w-]+"):squid.result}/%{_status} (?:%{integer:network.bytes_written}|-) %{notSpace:http.method:nullIf("-")} %{data:http.url:nullIf("-")} +%{notSpace:usr.name:nullIf("-")} %{regex("[A-Z_-]+"):squid.hierarchy}/%{notSpace:squid.peer:nullIf("-")}(?: %{notSpace:http.content_type:nullIf("-")})?%{_extra}
        clf %{_common}(?:%{_agents})?(?: %{regex("[A-Z_]+"):squid.result}:%{word:squid.hierarchy})?%{_extra}
        cache %{_slashed}(?: %{regex("[\\w-]+"):squid.process})?\| *%{_cache_text}
        store %{_epoch} %{regex("CREATE|RELEASE|SWAPOUT|SWAPIN|SO_FAIL"):squid.action} +%{notSpace:squid.directory} %{notSpace:squid.file} %{notSpace:squid.key} +(?:%{regex("\\d+"):squid.status_code:integer} +%{regex(".*?"):squid.object} %{_method} %{notSpace:http.url}|%{greedyData:squid.object})
        dated_access (?:%{_epoch}|\[?%{_clf_date}\]?)\s+(?:(?=.*?\b%{regex("(?:TCP|UDP|NONE|TAG)_?\\w*"):squid.result}/%{_status}))?%{greedyData:http.extra_fields}
        undated_fault (?=(?:WARNING|ERROR|FATAL|SECURITY [A-Z]+): )%{_cache_text}
      support_rules: |
        _epoch %{regex("\\d{9,10}(?:\\.\\d+)?"):logged_at:scale(1000)}
        _client %{regex("[^\\s,]++"):network.client.ip:nullIf("-")}
        _status (?:%{regex("\\d{1,3}"):http.status_code:integer}|-)
        _extra (?:,?\s+%{greedyData:http.extra_fields})?
        _common %{_who}\[%{_clf_date}\] +(?:%{regex("[\\w-]+\\.[\\w.:-]+"):http.host} )?%{_request} +%{_status}(?: (?:%{integer:network.bytes_written}|-))?
        _who (?:%{_client} %{_identity}|%{_vhost} (?=%{ip} |\S+ - \S+ \[)%{_client} %{_identity}|(?:%{_vhost} )?%{_client}, ?%{regex("[^\\s,]+(?:, ?[^\\s,]+)*"):http.x_forwarded_for} %{_identity}|%{_client} - \[%{regex("[^\\]]*"):http.x_forwarded_for}\] %{_identity}|%{_client} - %{regex("[^\\[]*?"):usr.name:nullIf("-")}|%{_client}(?: %{regex("[^\\[]*?"):http.client_details:nullIf("-")})?) +(?=\[)
        _identity %{notSpace:http.ident:nullIf("-")} (?:""|%{notSpace:usr.name:nullIf("-")})
        _vhost %{regex("[^\\s:,]+"):http.host}(?::%{integer:network.destination.port})?
        _clf_date (?>%{date("d/MMM/yyyy:HH:mm:ss Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSSSSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss"):logged_at}|%{date("d/MMM/yyyy HH:mm:ss"):logged_at}|%{_iso}|%{date("EEE, dd MMM yyyy HH:mm:ss z"):logged_at})
        _iso %{regex("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?(?:Z|[+-]\\d\\d(?::?\\d\\d)?)?"):logged_at}
        _request "(?:%{_method} %{regex("[^ ]++"):http.url} %{_version}"|(?![A-Z]+ [^ ]++ HTTP/[\d.]++" )(?:%{_method} +%{data:http.url}(?: +%{_version})? *|%{data:http.request_line:nullIf("-")})"(?= +(?:\d{1,3}|-)(?: |$)|$))
        _method %{regex("[A-Z][A-Z_-]*+"):http.method}
        _version HTTP/%{regex("[\\d.]++"):http.version}
        _agents [ ]+(?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.referer:nullIf("-")}"|"%{data:http.referer}"|-) +(?:%{_agent}|-(?= |$))
        _agent (?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.useragent:nullIf("-")}"(?= |$)|"%{data:http.useragent}(?:"(?= |$)|$))
        _slashed (?>%{date("yyyy/MM/dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy/MM/dd HH:mm:ss"):logged_at})
        _cache_text (?:(?=%{regex("WARNING|ERROR|FATAL"):level}\b|SECURITY %{regex("ALERT|ERROR|WARNING|NOTICE"):level}))?%{greedyData:message}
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
