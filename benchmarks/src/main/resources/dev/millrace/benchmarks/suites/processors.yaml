# Each line is a Template. Where a processor reads one short value, the rest of the log grows.
filters:
  array("[]", ","): "[<<repeat:item#,>>last]"
  boolean: "<<repeat:not true >>"
  csv("a,b,c"): '<<repeat:word# >>,"<<repeat:x, y>>",7'
  decodeuricomponent: "<<repeat:caf%C3%A9%20#>>"
  integer: "<<repeat:0>>42"
  json: '{<<repeat:"key#":"value",>>"last":1}'
  keyvalue: "<<repeat:key#=value >>"
  lowercase: "<<repeat:Some Words >>"
  nullIf("-"): "<<repeat:some words >>"
  number: "4.<<repeat:25>>"
  querystring: "?<<repeat:key#=value&>>last=1"
  rubyhash: '{<<repeat::key#=>"value", >>:last=>1}'
  scale(1000): "4.<<repeat:25>>"
  uppercase: "<<repeat:Some Words >>"
  url: "https://shop.example/<<repeat:part#/>>?<<repeat:key#=v&>>last=1"
  useragent: "Mozilla/5.0 (X11; Linux x86_64) <<repeat:Tool/#.0 >>Firefox/120.0"
  xml: "<order><<repeat:<item id=\"#\">pen</item> >></order>"
processors:
  - processor: {type: arithmetic-processor, expression: (a - b) * 1000, target: out}
    line: &wide '{<<repeat:"key#":"value",>>"a":7,"b":2,"word":"warn","when":"2026-03-04T05:06:07Z","ip":"8.8.8.8"}'
  - processor:
      type: array-map-processor
      source: items
      target: out
      processors: [{type: arithmetic-processor, expression: $sourceElem.size / 1024, target: $targetElem.kb}]
    line: &list '{"items":[<<repeat:{"name":"n#","size":#},>>{"name":"last","size":1}]}'
  - processor:
      type: array-processor
      operation: {type: select, source: items, target: out, filter: "name:last", value_to_extract: size}
    line: *list
  - processor: {type: attribute-remapper, sources: [items], target: moved.items}
    line: *list
  - processor: {type: category-processor, target: out, categories: [{name: late, filter: {query: "@text:*timeout*"}}]}
    line: &text '{"text":"<<repeat:some time >>timeout"}'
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
    line: "job <<repeat:step # of >>took 12ms"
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
    line: '{"url":"https://shop.example/<<repeat:part#/>>?<<repeat:key#=v&>>last=1"}'
  - processor: {type: user-agent-parser, sources: [agent]}
    line: '{"agent":"Mozilla/5.0 (X11; Linux x86_64) <<repeat:Tool/#.0 >>Firefox/120.0"}'
