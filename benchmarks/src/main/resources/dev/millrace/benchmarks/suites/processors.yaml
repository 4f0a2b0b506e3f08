# Each line is a Template, with ~ where the non-ASCII shape puts its letters.
# Where a processor reads one short value, the rest of the log grows.
filters:
  array("[]", ","): "[<<repeat:item~#,>>last]"
  boolean: "<<repeat:not~ true >>"
  csv("a,b,c"): '<<repeat:word~# >>,"<<repeat:x, y>>",7'
  decodeuricomponent: "<<repeat:caf%C3%A9%20~#>>"
  integer: "<<repeat:0>>42"
  json: '{<<repeat:"key#":"value~",>>"last":1}'
  keyvalue: "<<repeat:key#=value~ >>"
  lowercase: "<<repeat:Some Words~ >>"
  nullIf("-"): "<<repeat:some words~ >>"
  number: "4.<<repeat:25>>"
  querystring: "?<<repeat:key#=value~&>>last=1"
  rubyhash: '{<<repeat::key#=>"value~", >>:last=>1}'
  scale(1000): "4.<<repeat:25>>"
  uppercase: "<<repeat:Some Words~ >>"
  url: "https://shop.example/<<repeat:part~#/>>?<<repeat:key#=v&>>last=1"
  useragent: "Mozilla/5.0 (X11; Linux x86_64) <<repeat:Tool~/#.0 >>Firefox/120.0"
  xml: "<order><<repeat:<item id=\"#\">pen~</item> >></order>"
processors:
  - processor: {type: arithmetic-processor, expression: (a - b) * 1000, target: out}
    line: &wide '{<<repeat:"key#":"value~",>>"a":7,"b":2,"word":"warn","when":"2026-03-04T05:06:07Z","ip":"8.8.8.8"}'
  - processor:
      type: array-map-processor
      source: items
      target: out
      processors: [{type: arithmetic-processor, expression: $sourceElem.size / 1024, target: $targetElem.kb}]
    line: &list '{"items":[<<repeat:{"name":"n~#","size":#},>>{"name":"last","size":1}]}'
  - processor:
      type: array-processor
      operation: {type: select, source: items, target: out, filter: "name:last", value_to_extract: size}
    line: *list
  - processor: {type: attribute-remapper, sources: [items], target: moved.items}
    line: *list
  - processor: {type: category-processor, target: out, categories: [{name: late, filter: {query: "@text:*timeout*"}}]}
    line: &text '{"text":"<<repeat:some time~ >>timeout"}'
  - processor: {type: date-remapper, sources: [when]}
    line: *wide
  - processor:
      {type: decoder-processor, source: text, target: out, binary_to_text_encoding: base64, input_representation: utf_8}
    line: '{"text":"<<repeat:c29tZSB3b3Jk>>"}'
  - processor: {type: exclude-attribute, attribute_to_exclude: word}
    line: *wide
  - processor: {type: geo-ip-parser, sources: [ip]}
    line: *wide
  - processor: {type: grok-parser, grok: {match_rules: "rule %{word:first} %{data:middle} took %{integer:took}ms"}}
    line: "job <<repeat:step~ # of >>took 12ms"
  - processor: {type: lookup-processor, source: text, target: out, lookup_table: ["a,b"], default_lookup: other}
    line: *text
  - processor: {type: message-remapper, sources: [text]}
    line: *text
  - processor:
      type: pipeline
      name: Nested
      filter: {query: "@word:warn"}
      processors: [{type: status-remapper, is_enabled: true, sources: [word]}]
    line: *wide
  - processor:
      type: schema-processor
      name: Schema
      schema: {schema_type: ocsf, version: 1.5.0, class_uid: 3002, class_name: Authentication}
      mappers: [{type: schema-remapper, name: Address, sources: [ip], target: ocsf.src_endpoint.ip}]
    line: *wide
  - processor: {type: service-remapper, sources: [word]}
    line: *wide
  - processor: {type: span-id-remapper, sources: [a]}
    line: *wide
  - processor: {type: status-remapper, sources: [word]}
    line: *wide
  - processor: {type: string-builder-processor, template: "Items %{items.name}", target: out}
    line: *list
  - processor: {type: trace-id-remapper, sources: [a]}
    line: *wide
  - processor: {type: url-parser, sources: [url]}
    line: '{"url":"https://shop.example/<<repeat:part~#/>>?<<repeat:key#=v&>>last=1"}'
  - processor: {type: user-agent-parser, sources: [agent]}
    line: &agent '{"agent":"Mozilla/5.0 (X11; Linux x86_64) <<repeat:Tool~/#.0 >>Firefox/120.0"}'
flows:
  - processor: {add_entries: {entries: [{key: out, format: "${word} ${a}", add_when: /a > 1}]}}
    line: *wide
  - processor: {aggregate: {identification_keys: [word], action: {put_all: }}}
    line: *wide
  - processor: {convert_type: {keys: [a, b], type: string}}
    line: *wide
  - processor: {copy_values: {entries: [{from_key: items, to_key: copy}]}}
    line: *list
  - processor: {csv: {column_names: [a, b, c]}}
    line: 'first <<repeat:word~#,>>"x, y",7'
  - processor: {date: {match: [{key: when, patterns: ["yyyy-MM-dd'T'HH:mm:ssX"]}]}}
    line: *wide
  - processor: {delete_entries: {with_keys_regex: ["(key|field).*"]}}
    line: *wide
  - processor: {dissect: {map: {message: "%{first} %{middle} took %{took}ms"}}}
    line: &job "job <<repeat:step~ # of >>took 12ms"
  - processor: {drop_events: {drop_when: '/text =~ ".*timeout"'}}
    line: *text
  - processor: {filter: {condition: 'contains(/text, "timeout")'}}
    line: *text
  - processor: {flatten: {source: "", target: "", remove_processed_fields: true}}
    line: *list
  - processor: {geoip: {entries: [{source: ip}]}}
    line: *wide
  - processor: {grok: {match: {message: ["%{WORD:first} %{DATA:middle} took %{INT:took:int}ms"]}}}
    line: *job
  - processor: {key_value: {field_split_characters: " "}}
    line: "first=1 <<repeat:key#=value~ >>last=1"
  - processor: {list_to_map: {source: items, key: name, target: out}}
    line: *list
  - processor: {lowercase_string: {with_keys: [message]}}
    line: &words "A <<repeat:Some Words~ >>"
  - processor: {map_to_list: {source: "", target: out, remove_processed_fields: true}}
    line: *wide
  - processor: {obfuscate: {source: message, patterns: ["%{EMAIL_ADDRESS}", "%{IP_ADDRESS_V4}"]}}
    line: "mail <<repeat:to~ user#@shop.example >>"
  - processor: {parse_json: {source: text}}
    line: '{"text":"{<<repeat:\"key#\":\"value~\",>>\"last\":1}"}'
  - processor: {parse_xml: {source: text}}
    line: '{"text":"<order><<repeat:<item id=\"#\">pen~</item> >></order>"}'
  - processor: {pipelines: {definitions: [{name: Status, filter: {query: "*"}, processors: [{type: status-remapper, sources: [word]}]}]}}
    line: *wide
  - processor: {rename_keys: {transform_key: uppercase}}
    line: *wide
  - processor: {select_entries: {include_keys_regex: ["key1.*"]}}
    line: *wide
  - processor: {split_string: {entries: [{source: text, delimiter_regex: "\\s+"}]}}
    line: *text
  - processor: {string_converter: {}}
    line: *wide
  - processor: {substitute_string: {entries: [{source: text, from: "s(o)me", to: "$1"}]}}
    line: *text
  - processor: {translate: {mappings: [{source: word, targets: [{target: out, map: {warn: warning}}]}]}}
    line: *wide
  - processor: {trim_string: {with_keys: [message]}}
    line: *words
  - processor: {truncate: {entries: [{length: 3, recursive: true}]}}
    line: *wide
  - processor: {uppercase_string: {with_keys: [message]}}
    line: *words
  - processor: {user_agent: {source: agent}}
    line: *agent
  - processor: {write_json: {source: items}}
    line: *list
