ours:
  - type: grok-parser
    grok:
      match_rules: |
        combined %{ipOrHost:network.client.ip} %{notSpace:http.ident} %{notSpace:http.auth} \[%{date("dd/MMM/yyyy:HH:mm:ss Z"):date_access}\] "(?:%{word:http.method} %{notSpace:http.url}(?: HTTP/%{numberStr:http.version})?|%{data:http.request})" %{integer:http.status_code} (?:%{integer:network.bytes_written}|-) "%{regex("[^\"]*"):http.referer}" "%{regex("[^\"]*"):http.useragent}"
  - {type: date-remapper, sources: [date_access]}
  - type: category-processor
    target: level
    categories: [{name: error, filter: {query: "@http.status_code:>=400"}}]
  - {type: status-remapper, sources: [level]}
  - {type: user-agent-parser}
theirs:
  - grok: {field: message, patterns: ["%{COMBINEDAPACHELOG}"]}
  - date: {field: timestamp, formats: ["dd/MMM/yyyy:HH:mm:ss Z"]}
  - convert: {field: response, type: integer}
  - set: {field: status, value: error, if: "ctx.response >= 400"}
  - user_agent: {field: agent}
flow:
  - grok: {match: {message: ["%{COMBINEDAPACHELOG}"]}}
  - date: {match: [{key: timestamp, patterns: ["dd/MMM/yyyy:HH:mm:ss Z"]}], destination_timezone: UTC}
  - convert_type: {keys: [response, bytes], type: long}
  - add_entries: {entries: [{key: status, value: error, add_when: "/response >= 400"}]}
  - user_agent: {source: agent, exclude_original: true}
fields:
  /attributes/network/client/ip: /clientip
  /attributes/network/bytes_written: /bytes
  /attributes/http/ident: /ident
  /attributes/http/auth: /auth
  /attributes/http/method: /verb
  /attributes/http/url: /request
  /attributes/http/version: /httpversion
  /attributes/http/status_code: /response
  /attributes/http/referer: /referrer
  /attributes/http/useragent: /agent
  /timestamp: /@timestamp
  /status: /status
  /message: /message
# Where the ingest pipeline writes. Strings as keywords index faster than under the default mapping.
index:
  settings: {number_of_shards: 1, number_of_replicas: 0, refresh_interval: 1s}
  mappings:
    # Some user agents have a version that would pass for a date.
    date_detection: false
    properties:
      "@timestamp": {type: date}
      time: {type: date}
      message: {type: text}
    dynamic_templates:
      - strings: {match_mapping_type: string, mapping: {type: keyword}}
