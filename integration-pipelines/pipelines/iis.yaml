name: IIS
is_enabled: true
filter:
  query: source:iis
integration:
  group: Web
  sources: [iis]
  formats:
    - W3C log with the default fields of IIS 5 to 10, with all fields, and with most selections between
    - HTTP.sys error log
    - IIS and NCSA formats
    - Azure App Service
processors:
  - type: grok-parser
    name: Access and error logs
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        w3c %{_time} %{_site}%{_server} %{_target} %{_port} %{notSpace:usr.name:nullIf("-")} %{_peer}(?: %{_version})?%{_headers} %{_result}%{_extra}
        w3c_client_first %{_time} %{_peer} %{notSpace:usr.name:nullIf("-")} %{_site}(?:%{_server} )?(?:%{_port} )?%{_target} %{_status}\b%{_extra}
        azure %{_time} %{notSpace:iis.site} %{_target} %{_port} %{notSpace:usr.name:nullIf("-")} %{_peer}%{_headers} %{_result}%{_extra}
        http_sys %{_time} %{_peer} %{integer:network.client.port} %{_server} %{_port} (?:%{_version}|\S+) %{notSpace:http.method:nullIf("-")} %{notSpace:http.url:nullIf("-")}(?: %{notSpace:iis.stream_id:nullIf("-")}(?: %{notSpace:iis.stream_id_ex:nullIf("-")})??)?? %{_status} (?:%{integer:iis.site_id}|-) %{regex("[A-Za-z]\\S+"):error.kind}(?: %{notSpace:iis.queue:nullIf("-")})?%{_extra}
        w3c_other %{_time} (?:(?=.*?\b%{_method} %{regex("/\\S*"):http.url}))?(?:(?=.*? %{regex("[1-5]\\d\\d"):http.status_code:integer}(?: \d+){0,5}$))?%{greedyData:http.extra_fields}
        date_directive #%{regex("Date"):iis.directive}: %{_time}
        directive \uFEFF?#%{regex("[\\w-]+"):iis.directive}: %{greedyData:iis.value}
        iis_format %{_client}, %{regex("[^,]*"):usr.name:nullIf("-")}, (?:%{date("M/d/yyyy, H:mm:ss"):logged_at}|%{date("M/d/yy, H:mm:ss"):logged_at}), %{regex("[^,]*"):iis.site}, %{regex("[^,]*"):iis.computer}, %{regex("[^,]*"):network.destination.ip}, (?:-1?|\+?%{number:duration:scale(1000000)}), (?:%{integer:network.bytes_read}|-), (?:%{integer:network.bytes_written}|-), %{_status}, (?:%{integer:iis.win32_status}|-), %{_method}, %{data:http.url}, %{data:iis.query:nullIf("-")},?
        ncsa %{_common}(?:%{_agents})?%{_extra}
      support_rules: |
        _time %{date("yyyy-MM-dd HH:mm:ss","UTC"):logged_at}
        _site (?:%{regex("(?:W3|FTP|MSFTP)SVC\\d*"):iis.site} )?(?:%{regex("[A-Za-z][\\w.-]*"):iis.computer} (?=[\da-f]*[.:]))?
        _server %{regex("[\\da-fA-F]*[.:]\\S+"):network.destination.ip}
        _target %{_method} %{notSpace:http.url} %{notSpace:iis.query:nullIf("-")}
        _method %{regex("[A-Z][A-Z_-]*+"):http.method}
        _port %{integer:network.destination.port}
        _peer %{regex("[\\da-fA-F]*[.:]\\S+"):network.client.ip}
        _version HTTP/%{regex("[\\d.]++"):http.version}
        _headers (?: (?!\d{3} \d)%{notSpace:http.useragent:nullIf("-")}(?:(?: %{_referer})?(?: %{regex("-|[\\w.-]*[A-Za-z.][\\w.:-]*"):http.host:nullIf("-")})?| %{notSpace:iis.cookie:nullIf("-")} %{notSpace:http.referer:nullIf("-")} %{notSpace:http.host:nullIf("-")}| %{notSpace:iis.cookie:nullIf("-")} %{_referer}| %{notSpace:http.referer:nullIf("-")}))?
        _referer %{regex("-|[\\w+-]+://\\S*"):http.referer:nullIf("-")}
        _result %{regex("\\d{3}"):http.status_code:integer} %{integer:iis.substatus} %{integer:iis.win32_status}(?: %{integer:network.bytes_written} %{integer:network.bytes_read})?(?: (?:-1?|\+?%{number:duration:scale(1000000)}))?(?! ?\d+(?: |$))
        _extra (?:,?\s+%{greedyData:http.extra_fields})?
        _status (?:%{regex("\\d{1,3}"):http.status_code:integer}|-)
        _client %{regex("[^\\s,]++"):network.client.ip:nullIf("-")}
        _common %{_who}\[%{_clf_date}\] +(?:%{regex("[\\w-]+\\.[\\w.:-]+"):http.host} )?%{_request} +%{_status}(?: (?:%{integer:network.bytes_written}|-))?
        _who (?:%{_client} %{_identity}|%{_vhost} (?=%{ip} |\S+ - \S+ \[)%{_client} %{_identity}|(?:%{_vhost} )?%{_client}, ?%{regex("[^\\s,]+(?:, ?[^\\s,]+)*"):http.x_forwarded_for} %{_identity}|%{_client} - \[%{regex("[^\\]]*"):http.x_forwarded_for}\] %{_identity}|%{_client} - %{regex("[^\\[]*?"):usr.name:nullIf("-")}|%{_client}(?: %{regex("[^\\[]*?"):http.client_details:nullIf("-")})?) +(?=\[)
        _identity %{notSpace:http.ident:nullIf("-")} (?:""|%{notSpace:usr.name:nullIf("-")})
        _vhost %{regex("[^\\s:,]+"):http.host}(?::%{integer:network.destination.port})?
        _clf_date (?>%{date("d/MMM/yyyy:HH:mm:ss Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSSSSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss"):logged_at}|%{date("d/MMM/yyyy HH:mm:ss"):logged_at}|%{_iso}|%{date("EEE, dd MMM yyyy HH:mm:ss z"):logged_at})
        _iso %{regex("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?(?:Z|[+-]\\d\\d(?::?\\d\\d)?)?"):logged_at}
        _request "(?:%{_method} %{regex("[^ ]++"):http.url} %{_version}"|(?![A-Z]+ [^ ]++ HTTP/[\d.]++" )(?:%{_method} +%{data:http.url}(?: +%{_version})? *|%{data:http.request_line:nullIf("-")})"(?= +(?:\d{1,3}|-)(?: |$)|$))
        _agents [ ]+(?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.referer:nullIf("-")}"|"%{data:http.referer}"|-) +(?:%{_agent}|-(?= |$))
        _agent (?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.useragent:nullIf("-")}"(?= |$)|"%{data:http.useragent}(?:"(?= |$)|$))
  - type: url-parser
    is_enabled: true
    sources: [http.url]
    target: http.url_details
  # This follows the URL parser, which replaces its target.
  - type: grok-parser
    name: Query parameters
    is_enabled: true
    source: iis.query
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
