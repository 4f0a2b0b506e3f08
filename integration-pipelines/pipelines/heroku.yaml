name: Heroku
is_enabled: true
filter:
  query: source:heroku
integration:
  group: Web
  sources: [heroku]
  formats:
    - Requests and errors of the router
    - Errors of dynos
processors:
  - type: grok-parser
    name: Parse the line
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        router (?=(?:sock=\w+ )?at=(?:info|warning|error) (?:code|method)=)%{greedyData:heroku:keyvalue("=", "/:?&%+~,")}
        dyno_error %{regex("Error"):heroku.at} %{regex("[RL]\\d\\d"):heroku.code} \(%{data:heroku.desc}\).*
  - type: grok-parser
    name: Read the time of service
    is_enabled: true
    source: heroku.service
    grok:
      match_rules: |
        milliseconds %{number:duration:scale(1000000)}(?:ms)?
  - type: grok-parser
    name: Find the client
    is_enabled: true
    source: heroku.fwd
    grok:
      match_rules: |
        first_address %{regex("[^,\\s]++"):network.client.ip}.*
  - type: attribute-remapper
    name: Set http.method
    is_enabled: true
    sources: [heroku.method]
    target: http.method
  - type: attribute-remapper
    name: Set http.url
    is_enabled: true
    sources: [heroku.path]
    target: http.url
  - type: attribute-remapper
    name: Set http.host
    is_enabled: true
    sources: [heroku.host]
    target: http.host
  - type: attribute-remapper
    name: Set http.status_code
    is_enabled: true
    sources: [heroku.status]
    target: http.status_code
  - type: attribute-remapper
    name: Set http.request_id
    is_enabled: true
    sources: [heroku.request_id]
    target: http.request_id
  - type: attribute-remapper
    name: Set network.bytes_written
    is_enabled: true
    sources: [heroku.bytes]
    target: network.bytes_written
  - type: attribute-remapper
    name: Set error.code
    is_enabled: true
    sources: [heroku.code]
    target: error.code
  - type: attribute-remapper
    name: Set error.message
    is_enabled: true
    sources: [heroku.desc]
    target: error.message
  - type: url-parser
    is_enabled: true
    sources: [http.url]
    target: http.url_details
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
  - type: lookup-processor
    name: Heroku's own errors and warnings
    is_enabled: true
    source: heroku.at
    target: heroku.level
    lookup_table: ['error,error', 'Error,error', 'warning,warning']
  - type: status-remapper
    is_enabled: true
    sources: [heroku.level, http.status_category]
