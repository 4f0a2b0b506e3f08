openapi: 3.0.3
info:
  title: Millrace
  version: 0.1.0
  description: >-
    Datadog's API for logs, and Millrace's own routes beside it. An operation with an `x-permission` needs an API key,
    and an application key of the same organization that has this permission. Shippers need only the API key.
  license: {name: Apache-2.0, url: "https://www.apache.org/licenses/LICENSE-2.0"}
servers:
  - url: http://127.0.0.1:8080
security:
  - {apiKey: [], applicationKey: []}
  - {session: []}
tags:
  - {name: Intake, description: Sending logs.}
  - {name: Shippers, description: Sending logs in the protocols of other systems.}
  - {name: Organizations, description: What the operator does.}
  - {name: Keys, description: API keys and application keys.}
  - {name: Users, description: The people of an organization.}
  - {name: Sessions, description: Signing in from a browser.}
  - {name: Roles, description: What users may do.}
  - {name: Audit, description: Who changed what.}
  - {name: Pipelines, description: The rules that process logs.}
  - {name: Settings, description: What applies before and after the pipelines.}
  - {name: Indexes, description: "Which logs are kept, and for how long."}
  - {name: Rules, description: "All pipelines and settings together: their history, export and apply."}
  - {name: Metrics, description: Counts and distributions made from logs.}
  - {name: Destinations, description: Other systems that logs are forwarded to.}
  - {name: Archives, description: "Every log as files in a bucket, and the jobs that bring them back."}
  - {name: Flows, description: "Graphs that copy, change and route the logs of an index, and the streams that they write."}
  - {name: Reference tables, description: Rows that lookup processors join logs to.}
  - {name: Facets, description: The attributes that logs are grouped by and measured in.}
  - {name: Changing rules, description: "Trying a change on real logs, and correcting past ones."}
  - {name: Search, description: Finding indexed logs.}
  - {name: Traces, description: The spans and service maps that flows write for an organization.}
  - {name: Rejects, description: Logs that were not indexed whole.}

paths:
  /api/v2/logs:
    post:
      operationId: submitLogs
      tags: [Intake]
      summary: Send logs
      description: Answers once Kafka has the logs. Send them again after a 429 or a 503.
      security: [{apiKey: []}, {apiKeyInQuery: []}, {apiKeyAsToken: []}, {apiKeyAsPassword: []}]
      parameters:
        - $ref: "#/components/parameters/ContentEncoding"
        - $ref: "#/components/parameters/Source"
        - $ref: "#/components/parameters/Service"
        - $ref: "#/components/parameters/Hostname"
        - $ref: "#/components/parameters/Tags"
        - $ref: "#/components/parameters/StartOfLog"
        - $ref: "#/components/parameters/JoinLines"
        - $ref: "#/components/parameters/IgnoreDateWindow"
        - $ref: "#/components/parameters/ReadProcessed"
      requestBody: {$ref: "#/components/requestBodies/Logs"}
      responses:
        "202":
          description: The logs are kept.
          content:
            application/json:
              schema: {type: object}
              example: {}
        "400": {$ref: "#/components/responses/IntakeError"}
        "401": {$ref: "#/components/responses/IntakeError"}
        "403": {$ref: "#/components/responses/IntakeError"}
        "413": {$ref: "#/components/responses/IntakeError"}
        "415": {$ref: "#/components/responses/IntakeError"}
        "429": {$ref: "#/components/responses/IntakeError"}
        "503": {$ref: "#/components/responses/IntakeError"}

  /v1/input:
    post:
      operationId: submitLogsV1
      tags: [Intake]
      summary: Send logs, on the older route
      description: The same as `POST /api/v2/logs`, with other replies.
      security: [{apiKey: []}, {apiKeyInQuery: []}, {apiKeyAsToken: []}, {apiKeyAsPassword: []}]
      parameters:
        - $ref: "#/components/parameters/ContentEncoding"
        - $ref: "#/components/parameters/Source"
        - $ref: "#/components/parameters/Service"
        - $ref: "#/components/parameters/Hostname"
        - $ref: "#/components/parameters/Tags"
        - $ref: "#/components/parameters/StartOfLog"
        - $ref: "#/components/parameters/JoinLines"
      requestBody: {$ref: "#/components/requestBodies/Logs"}
      responses:
        "200":
          description: The logs are kept.
          content:
            application/json:
              schema: {type: object}
              example: {}
        "400": {$ref: "#/components/responses/IntakeV1Error"}
        "403": {$ref: "#/components/responses/IntakeV1Error"}
        "413": {$ref: "#/components/responses/IntakeV1Error"}
        "415": {$ref: "#/components/responses/IntakeV1Error"}
        "429": {$ref: "#/components/responses/IntakeV1Error"}
        "503": {$ref: "#/components/responses/IntakeV1Error"}

  /v1/logs:
    post:
      operationId: submitOtlpLogs
      tags: [Intake]
      summary: Send OpenTelemetry logs
      description: >-
        OTLP over HTTP, as JSON or as `application/x-protobuf`. The logs go through the organization's pipelines. Replies
        are OTLP's, in the request's encoding.
      security: [{apiKey: []}]
      parameters:
        - $ref: "#/components/parameters/ContentEncoding"
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object}
            example:
              resourceLogs:
                - resource: {attributes: [{key: service.name, value: {stringValue: shop}}]}
                  scopeLogs: [{logRecords: [{severityNumber: 17, body: {stringValue: Payment failed}}]}]
      responses:
        "200":
          description: The logs are kept, but for any that `partialSuccess` counts.
          content:
            application/json:
              schema: {type: object}
              example: {}
        "400": {$ref: "#/components/responses/OtlpStatus"}
        "401": {$ref: "#/components/responses/IntakeV1Error"}
        "403": {$ref: "#/components/responses/IntakeV1Error"}
        "413": {$ref: "#/components/responses/OtlpStatus"}
        "415": {$ref: "#/components/responses/OtlpStatus"}
        "429": {$ref: "#/components/responses/OtlpStatus"}
        "503": {$ref: "#/components/responses/OtlpStatus"}

  /_bulk:
    post:
      operationId: submitBulk
      tags: [Shippers]
      summary: Send logs as to Elasticsearch
      description: >-
        Each document is a log. The same route, and the answers to what Elasticsearch's clients ask first, are under
        `/elasticsearch`.
      security: [{apiKey: []}, {apiKeyAsToken: []}, {apiKeyAsPassword: []}]
      parameters:
        - $ref: "#/components/parameters/ContentEncoding"
        - $ref: "#/components/parameters/Source"
        - $ref: "#/components/parameters/Service"
        - $ref: "#/components/parameters/Hostname"
        - $ref: "#/components/parameters/Tags"
      requestBody:
        required: true
        content:
          text/plain:
            schema: {type: string}
            example: "{\"create\":{}}\n{\"message\":\"Payment failed\"}\n"
      responses:
        "200":
          description: The logs are kept.
          content:
            application/json:
              schema: {type: object}
              example: {took: 1, errors: false, items: [{create: {_index: logs, status: 201}}]}
        "400": {description: The body is malformed.}
        "401": {description: There is no key.}
        "403": {description: The key is not valid.}
        "413": {description: The body is too large.}
        "429": {description: The organization is over its rate. Send the logs again.}
        "503": {description: The logs cannot be taken now. Send them again.}

  /loki/api/v1/push:
    post:
      operationId: submitLokiStreams
      tags: [Shippers]
      summary: Send logs as to Loki
      description: >-
        As JSON, or as protobuf in a snappy block. Labels give the source, service, host, status and tags.
      security: [{apiKey: []}, {apiKeyAsToken: []}, {apiKeyAsPassword: []}]
      parameters:
        - $ref: "#/components/parameters/ContentEncoding"
        - $ref: "#/components/parameters/Source"
        - $ref: "#/components/parameters/Service"
        - $ref: "#/components/parameters/Hostname"
        - $ref: "#/components/parameters/Tags"
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object}
            example: {streams: [{stream: {app: shop}, values: [["1798884000000000000", Payment failed]]}]}
      responses:
        "204":
          description: The logs are kept.
        "400": {description: The body is malformed.}
        "401": {description: There is no key.}
        "403": {description: The key is not valid.}
        "413": {description: The body is too large.}
        "429": {description: The organization is over its rate. Send the logs again.}
        "503": {description: The logs cannot be taken now. Send them again.}

  /services/collector/event:
    post:
      operationId: submitSplunkEvents
      tags: [Shippers]
      summary: Send events as to Splunk
      description: >-
        The HTTP Event Collector's events, one after the other. The key may also come as `Authorization: Splunk KEY`.
      security: [{apiKey: []}, {apiKeyAsToken: []}, {apiKeyAsPassword: []}]
      parameters:
        - $ref: "#/components/parameters/ContentEncoding"
        - $ref: "#/components/parameters/Source"
        - $ref: "#/components/parameters/Service"
        - $ref: "#/components/parameters/Hostname"
        - $ref: "#/components/parameters/Tags"
      requestBody:
        required: true
        content:
          text/plain:
            schema: {type: string}
            example: '{"event": "Payment failed", "host": "web-1"}'
      responses:
        "200":
          description: The logs are kept.
          content:
            application/json:
              schema: {type: object}
              example: {text: Success, code: 0}
        "400": {description: The body is malformed.}
        "401": {description: There is no key.}
        "403": {description: The key is not valid.}
        "413": {description: The body is too large.}
        "503": {description: The logs cannot be taken now. Send them again.}

  /services/collector/raw:
    post:
      operationId: submitSplunkLines
      tags: [Shippers]
      summary: Send lines as to Splunk
      description: >-
        A log on each line. The query may have Splunk's `host`, `source`, `sourcetype` and `index`.
      security: [{apiKey: []}, {apiKeyAsToken: []}, {apiKeyAsPassword: []}]
      parameters:
        - $ref: "#/components/parameters/ContentEncoding"
        - $ref: "#/components/parameters/Source"
        - $ref: "#/components/parameters/Service"
        - $ref: "#/components/parameters/Hostname"
        - $ref: "#/components/parameters/Tags"
      requestBody:
        required: true
        content:
          text/plain:
            schema: {type: string}
            example: Payment failed
      responses:
        "200":
          description: The logs are kept.
          content:
            application/json:
              schema: {type: object}
              example: {text: Success, code: 0}
        "400": {description: The body is malformed.}
        "401": {description: There is no key.}
        "403": {description: The key is not valid.}
        "413": {description: The body is too large.}
        "503": {description: The logs cannot be taken now. Send them again.}

  /firehose:
    post:
      operationId: submitFirehoseRecords
      tags: [Shippers]
      summary: Deliver from Amazon Data Firehose
      description: >-
        A record is a batch of CloudWatch Logs, JSON logs or lines. The key may also come as `X-Amz-Firehose-Access-Key`.
      security: [{apiKey: []}, {apiKeyAsToken: []}, {apiKeyAsPassword: []}]
      parameters:
        - $ref: "#/components/parameters/ContentEncoding"
        - $ref: "#/components/parameters/Source"
        - $ref: "#/components/parameters/Service"
        - $ref: "#/components/parameters/Hostname"
        - $ref: "#/components/parameters/Tags"
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object}
            example: {requestId: first, timestamp: 1798884000000, records: [{data: UGF5bWVudCBmYWlsZWQ=}]}
      responses:
        "200":
          description: The logs are kept.
          content:
            application/json:
              schema: {type: object}
              example: {requestId: first, timestamp: 1798884000050}
        "400": {description: The body is malformed.}
        "401": {description: There is no key.}
        "403": {description: The key is not valid.}
        "429": {description: The organization is over its rate. Send the logs again.}
        "503": {description: The logs cannot be taken now. Send them again.}

  /v1/input/{api_key}:
    post:
      operationId: submitLogsV1WithKey
      tags: [Intake]
      summary: Send logs, with the key in the path
      description: For shippers that cannot set a header.
      security: []
      parameters:
        - {name: api_key, in: path, required: true, description: An API key., schema: {type: string}}
        - $ref: "#/components/parameters/ContentEncoding"
        - $ref: "#/components/parameters/Source"
        - $ref: "#/components/parameters/Service"
        - $ref: "#/components/parameters/Hostname"
        - $ref: "#/components/parameters/Tags"
        - $ref: "#/components/parameters/StartOfLog"
        - $ref: "#/components/parameters/JoinLines"
      requestBody: {$ref: "#/components/requestBodies/Logs"}
      responses:
        "200":
          description: The logs are kept.
          content:
            application/json:
              schema: {type: object}
              example: {}
        "400": {$ref: "#/components/responses/IntakeV1Error"}
        "403": {$ref: "#/components/responses/IntakeV1Error"}
        "413": {$ref: "#/components/responses/IntakeV1Error"}
        "415": {$ref: "#/components/responses/IntakeV1Error"}
        "429": {$ref: "#/components/responses/IntakeV1Error"}
        "503": {$ref: "#/components/responses/IntakeV1Error"}

  /api/v1/validate:
    get:
      operationId: validateApiKey
      tags: [Intake]
      summary: Check an API key
      description: Shippers call this as their health check.
      security: [{apiKey: []}, {apiKeyInQuery: []}, {apiKeyAsToken: []}, {apiKeyAsPassword: []}]
      responses:
        "200":
          description: The key is valid.
          content:
            application/json:
              schema: {title: Validation, type: object, properties: {valid: {type: boolean}}}
              example: {valid: true}
        "403": {$ref: "#/components/responses/Forbidden"}

  /api/v1/org:
    get:
      operationId: listOrganizations
      tags: [Organizations]
      summary: List the organizations
      description: "Oldest first. With the header `Prefer: item-etags`, each item has its `etag`."
      x-permission: org_management
      responses:
        "200":
          description: Every organization.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/OrganizationList"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}
    post:
      operationId: createOrganization
      tags: [Organizations]
      summary: Create an organization
      description: "It comes with an admin who has no password, and with that admin's keys, which are shown only now."
      x-permission: org_management
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/OrganizationRequest"}
      responses:
        "200":
          description: The organization and its keys.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/NewOrganization"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v1/org/{public_id}:
    parameters:
      - $ref: "#/components/parameters/OrganizationId"
    get:
      operationId: getOrganization
      tags: [Organizations]
      summary: Read an organization
      description: "Its name, and nothing of its logs or rules."
      x-permission: org_management
      responses:
        "200":
          description: The organization.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/OrganizationReply"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    put:
      operationId: renameOrganization
      tags: [Organizations]
      summary: Rename an organization
      description: Its id stays.
      x-permission: org_management
      parameters: [{$ref: "#/components/parameters/IfMatchHeader"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/OrganizationRequest"}
      responses:
        "200":
          description: The organization.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/OrganizationReply"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v1/org/{public_id}/limits:
    parameters:
      - $ref: "#/components/parameters/OrganizationId"
    get:
      operationId: getOrganizationLimits
      tags: [Organizations]
      summary: Read an organization's limits
      description: "Those that the operator has set, and all that apply."
      x-permission: org_management
      responses:
        "200":
          description: The limits.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/OrganizationLimits"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    put:
      operationId: replaceOrganizationLimits
      tags: [Organizations]
      summary: Set an organization's limits
      description: A limit that is left out goes back to the configuration's value.
      x-permission: org_management
      parameters: [{$ref: "#/components/parameters/IfMatchHeader"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Limits"}
      responses:
        "200":
          description: The limits.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/OrganizationLimits"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v1/org/{public_id}/lost-flex-files:
    parameters:
      - $ref: "#/components/parameters/OrganizationId"
    post:
      operationId: giveUpFlexFile
      tags: [Organizations]
      summary: Give up a Flex file that is missing or damaged
      description: Its logs are lost for good, and the queries that needed it work again. A file that is whole gets a 400.
      x-permission: org_management
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/LostFlexFile"}
      responses:
        "200":
          description: What was lost.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/LostFlexFile"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v1/org/{public_id}/intake-rate:
    parameters:
      - $ref: "#/components/parameters/OrganizationId"
    get:
      operationId: getIntakeRate
      tags: [Organizations]
      summary: Read an organization's intake rate
      description: Null means no limit.
      x-permission: org_management
      responses:
        "200":
          description: The rate.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/IntakeRate"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    put:
      operationId: replaceIntakeRate
      tags: [Organizations]
      summary: Set an organization's intake rate
      description: "Over it, the intake answers 429 with `Retry-After`. An empty object lifts the limit."
      x-permission: org_management
      parameters: [{$ref: "#/components/parameters/IfMatchHeader"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/IntakeRate"}
      responses:
        "200":
          description: The rate.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/IntakeRate"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/api_keys:
    get:
      operationId: listApiKeys
      tags: [Keys]
      summary: List the API keys
      description: "Oldest first, without the keys themselves. With the header `Prefer: item-etags`, each item has its `etag`."
      x-permission: api_keys_read
      parameters:
        - $ref: "#/components/parameters/PageSize"
        - $ref: "#/components/parameters/PageNumber"
        - $ref: "#/components/parameters/NameFilter"
      responses:
        "200":
          description: A page of keys.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AccessKeyPage"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}
    post:
      operationId: createApiKey
      tags: [Keys]
      summary: Create an API key
      description: The key is shown only in this reply.
      x-permission: api_keys_write
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ApiKeyRequest"}
      responses:
        "201":
          description: The key.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AccessKeyReply"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/api_keys/{api_key_id}:
    parameters:
      - $ref: "#/components/parameters/ApiKeyId"
    get:
      operationId: getApiKey
      tags: [Keys]
      summary: Read an API key
      description: Without the key itself.
      x-permission: api_keys_read
      responses:
        "200":
          description: The key.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AccessKeyReply"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    patch:
      operationId: updateApiKey
      tags: [Keys]
      summary: Change an API key
      description: What is left out stays.
      x-permission: api_keys_write
      parameters: [{$ref: "#/components/parameters/IfMatchHeader"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ApiKeyRequest"}
      responses:
        "200":
          description: The key.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AccessKeyReply"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    delete:
      operationId: revokeApiKey
      tags: [Keys]
      summary: Revoke an API key
      description: Every node refuses it within about a second.
      x-permission: api_keys_delete
      parameters: [{$ref: "#/components/parameters/IfMatchHeader"}]
      responses:
        "204":
          description: It is revoked.
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/current_user/application_keys:
    get:
      operationId: listOwnApplicationKeys
      tags: [Keys]
      summary: List the application keys of your own
      description: "Oldest first, without the keys themselves. With the header `Prefer: item-etags`, each item has its `etag`."
      x-permission: user_app_keys
      parameters:
        - $ref: "#/components/parameters/PageSize"
        - $ref: "#/components/parameters/PageNumber"
        - $ref: "#/components/parameters/NameFilter"
      responses:
        "200":
          description: A page of keys.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AccessKeyPage"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}
    post:
      operationId: createOwnApplicationKey
      tags: [Keys]
      summary: Create an application key of your own
      description: The key is shown only in this reply. It may allow no more than the caller has.
      x-permission: user_app_keys
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ApplicationKeyRequest"}
      responses:
        "201":
          description: The key.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AccessKeyReply"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/current_user/application_keys/{app_key_id}:
    parameters:
      - $ref: "#/components/parameters/ApplicationKeyId"
    get:
      operationId: getOwnApplicationKey
      tags: [Keys]
      summary: Read an application key of your own
      description: Without the key itself.
      x-permission: user_app_keys
      responses:
        "200":
          description: The key.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AccessKeyReply"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    patch:
      operationId: updateOwnApplicationKey
      tags: [Keys]
      summary: Change an application key of your own
      description: What is left out stays.
      x-permission: user_app_keys
      parameters: [{$ref: "#/components/parameters/IfMatchHeader"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ApplicationKeyRequest"}
      responses:
        "200":
          description: The key.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AccessKeyReply"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    delete:
      operationId: revokeOwnApplicationKey
      tags: [Keys]
      summary: Revoke an application key of your own
      description: Every node refuses it within about a second.
      x-permission: user_app_keys
      parameters: [{$ref: "#/components/parameters/IfMatchHeader"}]
      responses:
        "204":
          description: It is revoked.
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/application_keys:
    get:
      operationId: listApplicationKeys
      tags: [Keys]
      summary: List the application keys of any user
      description: "Oldest first, without the keys themselves. With the header `Prefer: item-etags`, each item has its `etag`."
      x-permission: org_app_keys_read
      parameters:
        - $ref: "#/components/parameters/PageSize"
        - $ref: "#/components/parameters/PageNumber"
        - $ref: "#/components/parameters/NameFilter"
      responses:
        "200":
          description: A page of keys.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AccessKeyPage"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/application_keys/{app_key_id}:
    parameters:
      - $ref: "#/components/parameters/ApplicationKeyId"
    get:
      operationId: getApplicationKey
      tags: [Keys]
      summary: Read an application key of any user
      description: Without the key itself.
      x-permission: org_app_keys_read
      responses:
        "200":
          description: The key.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AccessKeyReply"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    patch:
      operationId: updateApplicationKey
      tags: [Keys]
      summary: Change an application key of any user
      description: What is left out stays.
      x-permission: org_app_keys_write
      parameters: [{$ref: "#/components/parameters/IfMatchHeader"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ApplicationKeyRequest"}
      responses:
        "200":
          description: The key.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AccessKeyReply"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    delete:
      operationId: revokeApplicationKey
      tags: [Keys]
      summary: Revoke an application key of any user
      description: Every node refuses it within about a second.
      x-permission: org_app_keys_write
      parameters: [{$ref: "#/components/parameters/IfMatchHeader"}]
      responses:
        "204":
          description: It is revoked.
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/users:
    get:
      operationId: listUsers
      tags: [Users]
      summary: List the users
      description: "By address, disabled ones included. With the header `Prefer: item-etags`, each item has its `etag`."
      x-permission: user_access_read
      parameters:
        - $ref: "#/components/parameters/PageSize"
        - $ref: "#/components/parameters/PageNumber"
        - $ref: "#/components/parameters/NameFilter"
      responses:
        "200":
          description: A page of users.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/UserPage"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}
    post:
      operationId: createUser
      tags: [Users]
      summary: Create a user
      description: "The user has only the given roles, and gets in with a sign-in link."
      x-permission: user_access_manage
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/UserRequest"}
      responses:
        "201":
          description: The user.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/UserReply"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/users/{user_id}:
    parameters:
      - $ref: "#/components/parameters/UserId"
    get:
      operationId: getUser
      tags: [Users]
      summary: Read a user
      description: With the ids of the roles.
      x-permission: user_access_read
      responses:
        "200":
          description: The user.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/UserReply"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    patch:
      operationId: updateUser
      tags: [Users]
      summary: Change a user
      description: "Changes the address, the name, `disabled` or the roles, all together or not at all. What is left out stays. The caller must have all that the user has, before and after."
      x-permission: user_access_manage
      parameters: [{$ref: "#/components/parameters/IfMatchHeader"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/UserRequest"}
      responses:
        "200":
          description: The user.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/UserReply"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "409": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    delete:
      operationId: disableUser
      tags: [Users]
      summary: Disable a user
      description: The sessions end and the application keys stop working. The last admin cannot be disabled.
      x-permission: user_access_manage
      parameters: [{$ref: "#/components/parameters/IfMatchHeader"}]
      responses:
        "204":
          description: The user is disabled.
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/users/{user_id}/sign_in_link:
    parameters:
      - $ref: "#/components/parameters/UserId"
    post:
      operationId: createSignInLink
      tags: [Users]
      summary: Create a one-time sign-in link
      description: "It lasts a day, and replaces any earlier one. The caller must have all that the user has."
      x-permission: user_access_manage
      responses:
        "201":
          description: The link.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SignInLinkReply"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/current_user:
    get:
      operationId: getCurrentUser
      tags: [Users]
      summary: Read the caller
      description: "The signed-in user or the key's owner, with the organization and what this session or key may do."
      responses:
        "200":
          description: The user.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/UserReply"}
        "401": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/session:
    post:
      operationId: signIn
      tags: [Sessions]
      summary: Sign in with a password
      description: Sets the session cookie. After ten wrong passwords in 15 minutes the answer is 429.
      security: []
      parameters:
        - $ref: "#/components/parameters/RequestedWith"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SignInRequest"}
      responses:
        "204":
          description: Signed in.
        "400": {$ref: "#/components/responses/Errors"}
        "401": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    delete:
      operationId: signOut
      tags: [Sessions]
      summary: Sign out
      description: "Ends the session, if there is one, and drops the cookie."
      security: []
      parameters:
        - $ref: "#/components/parameters/RequestedWith"
      responses:
        "204":
          description: Signed out.
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/session/link:
    post:
      operationId: redeemSignInLink
      tags: [Sessions]
      summary: Sign in with a link
      description: Sets the session cookie. The session may set a password without the old one.
      security: []
      parameters:
        - $ref: "#/components/parameters/RequestedWith"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RedeemRequest"}
      responses:
        "204":
          description: Signed in.
        "400": {$ref: "#/components/responses/Errors"}
        "401": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/session/password:
    put:
      operationId: changePassword
      tags: [Sessions]
      summary: Change your password
      description: "Needs a session. Ends all of the user's sessions, and sets a new cookie."
      security: [{session: []}]
      parameters:
        - $ref: "#/components/parameters/RequestedWith"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PasswordRequest"}
      responses:
        "204":
          description: It is changed.
        "400": {$ref: "#/components/responses/Errors"}
        "401": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/permissions:
    get:
      operationId: listPermissions
      tags: [Roles]
      summary: List the permissions
      description: Their ids are the same in every installation.
      x-permission: user_access_read
      responses:
        "200":
          description: Every permission.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PermissionList"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/roles:
    get:
      operationId: listRoles
      tags: [Roles]
      summary: List the roles
      description: "By name, the built-in ones included. With the header `Prefer: item-etags`, each item has its `etag`."
      x-permission: user_access_read
      parameters:
        - $ref: "#/components/parameters/PageSize"
        - $ref: "#/components/parameters/PageNumber"
        - $ref: "#/components/parameters/NameFilter"
      responses:
        "200":
          description: A page of roles.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RolePage"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}
    post:
      operationId: createRole
      tags: [Roles]
      summary: Create a role
      description: It may give no more than the caller has.
      x-permission: user_access_manage
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RoleRequest"}
      responses:
        "200":
          description: The role.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RoleReply"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/roles/{role_id}:
    parameters:
      - $ref: "#/components/parameters/RoleId"
    get:
      operationId: getRole
      tags: [Roles]
      summary: Read a role
      description: With the ids of its permissions.
      x-permission: user_access_read
      responses:
        "200":
          description: The role.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RoleReply"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    patch:
      operationId: updateRole
      tags: [Roles]
      summary: Change a role
      description: What is left out stays. Built-in roles cannot be changed.
      x-permission: user_access_manage
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RoleRequest"}
      responses:
        "200":
          description: The role.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RoleReply"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "409": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    delete:
      operationId: deleteRole
      tags: [Roles]
      summary: Delete a role
      description: Its users lose it at once.
      x-permission: user_access_manage
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      responses:
        "204":
          description: It is deleted.
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/roles/{role_id}/permissions:
    parameters:
      - $ref: "#/components/parameters/RoleId"
    get:
      operationId: listRolePermissions
      tags: [Roles]
      summary: List a role's permissions
      description: Without those that they imply.
      x-permission: user_access_read
      responses:
        "200":
          description: The permissions.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PermissionList"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    post:
      operationId: grantPermission
      tags: [Roles]
      summary: Add a permission to a role
      description: The caller must have it.
      x-permission: user_access_manage
      parameters: [{$ref: "#/components/parameters/IfMatchHeader"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PermissionRequest"}
      responses:
        "200":
          description: The permissions.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PermissionList"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    delete:
      operationId: revokePermission
      tags: [Roles]
      summary: Take a permission from a role
      description: Its users lose it at once.
      x-permission: user_access_manage
      parameters: [{$ref: "#/components/parameters/IfMatchHeader"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PermissionRequest"}
      responses:
        "200":
          description: The permissions.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PermissionList"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/roles/{role_id}/users:
    parameters:
      - $ref: "#/components/parameters/RoleId"
    get:
      operationId: listRoleUsers
      tags: [Roles]
      summary: List a role's users
      description: By address.
      x-permission: user_access_read
      parameters:
        - $ref: "#/components/parameters/PageSize"
        - $ref: "#/components/parameters/PageNumber"
        - $ref: "#/components/parameters/NameFilter"
      responses:
        "200":
          description: A page of users.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/UserPage"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    post:
      operationId: giveRole
      tags: [Roles]
      summary: Give a role to a user
      description: The caller must have all that the role gives.
      x-permission: user_access_manage
      parameters: [{$ref: "#/components/parameters/IfMatchHeader"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RelatedOne"}
      responses:
        "200":
          description: The first page of the role's users.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/UserPage"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    delete:
      operationId: takeRole
      tags: [Roles]
      summary: Take a role from a user
      description: The last admin keeps the role.
      x-permission: user_access_manage
      parameters: [{$ref: "#/components/parameters/IfMatchHeader"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RelatedOne"}
      responses:
        "200":
          description: The first page of the role's users.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/UserPage"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/audit/events:
    get:
      operationId: listAuditEvents
      tags: [Audit]
      summary: Read the audit trail
      description: "Changes to keys, users, roles, organizations and rules, and sign-ins, newest first."
      x-permission: audit_logs_read
      parameters:
        - {name: "filter[action]", in: query, description: "The start of an action, such as `role.`.", schema: {type: string}}
        - {name: "page[limit]", in: query, description: The most events to give., schema: {type: integer, default: 100, minimum: 1, maximum: 1000}}
        - {name: "page[cursor]", in: query, description: The `meta.page.after` of the page before., schema: {type: string}}
      responses:
        "200":
          description: A page of events.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AuditPage"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v1/logs/config/pipelines:
    get:
      operationId: listPipelines
      tags: [Pipelines]
      summary: List the pipelines
      description: "In the order in which they run. With the header `Prefer: item-etags`, each item has its `etag`."
      x-permission: logs_list_pipelines
      responses:
        "200":
          description: Every pipeline.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Pipeline"}}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/ConfigError"}
    post:
      operationId: createPipeline
      tags: [Pipelines]
      summary: Create a pipeline
      description: It is placed last. A 400 lists every fault of the definition with its place.
      x-permission: logs_create_pipelines
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Pipeline"}
      responses:
        "200":
          description: The pipeline, with its id and with defaults filled in.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Pipeline"}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/pipelines/{pipeline_id}:
    parameters:
      - $ref: "#/components/parameters/PipelineId"
    get:
      operationId: getPipeline
      tags: [Pipelines]
      summary: Read a pipeline
      description: An unknown id gets a 400, as in Datadog.
      x-permission: logs_list_pipelines
      responses:
        "200":
          description: The pipeline.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Pipeline"}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/ConfigError"}
    put:
      operationId: replacePipeline
      tags: [Pipelines]
      summary: Replace a pipeline
      description: Replaces the whole definition. The pipeline keeps its id and its place. Of an integration pipeline only `is_enabled` can change, and the rest may be left empty.
      x-permission: logs_write_processors
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Pipeline"}
      responses:
        "200":
          description: The pipeline as it now is.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Pipeline"}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "412": {$ref: "#/components/responses/Stale"}
        "503": {$ref: "#/components/responses/ConfigError"}
    delete:
      operationId: deletePipeline
      tags: [Pipelines]
      summary: Delete a pipeline
      description: Logs that it has processed stay as they are. An integration pipeline cannot be deleted.
      x-permission: logs_delete_pipelines
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      responses:
        "200":
          description: The pipeline is gone.
          content:
            application/json:
              schema: {type: object}
              example: {}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "412": {$ref: "#/components/responses/Stale"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/pipelines/{pipeline_id}/clone:
    parameters:
      - $ref: "#/components/parameters/PipelineId"
    post:
      operationId: clonePipeline
      tags: [Pipelines]
      summary: Clone a pipeline
      description: Puts an editable copy in the pipeline's place, and disables the original. The id may also be that of a pipeline in the library, which is then not installed.
      x-permission: logs_create_pipelines
      parameters: [{$ref: "#/components/parameters/IfMatchHeader"}]
      responses:
        "200":
          description: The clone.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Pipeline"}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "412": {$ref: "#/components/responses/Stale"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/integration-pipelines:
    get:
      operationId: listIntegrationPipelines
      tags: [Pipelines]
      summary: List the library of integration pipelines
      description: Each has the id that it keeps once installed.
      x-permission: logs_list_pipelines
      responses:
        "200":
          description: The library.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Pipeline"}}
        "403": {$ref: "#/components/responses/Forbidden"}

  /api/v1/logs/config/pipelines/simulate:
    post:
      operationId: simulatePipelines
      tags: [Pipelines]
      summary: Try rules on sample logs
      description: Runs the logs through the active rules or a draft, on the production engine, and stores nothing.
      x-permission: logs_list_pipelines
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SimulateRequest"}
      responses:
        "200":
          description: One processed log for each sample, in order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SimulateResult"}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/vocabulary:
    get:
      operationId: getRuleVocabulary
      tags: [Pipelines]
      summary: Read what rules can be written with
      description: For editors. The console makes its forms and its completions from this.
      x-permission: logs_list_pipelines
      responses:
        "200":
          description: The names and the schemas.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Vocabulary"}
        "403": {$ref: "#/components/responses/Forbidden"}

  /api/v1/logs/config/grok-suggestions:
    post:
      operationId: suggestGrokRules
      tags: [Pipelines]
      summary: Suggest grok rules for sample lines
      description: Gives a rule for each shape of line. Together they match every sample. Nothing is stored.
      x-permission: logs_list_pipelines
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SuggestionRequest"}
      responses:
        "200":
          description: The rules.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/GrokRules"}
              example: {match_rules: "rule_1 %{word:level} %{data:message}"}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}

  /api/v1/logs/config/pipeline-order:
    get:
      operationId: getPipelineOrder
      tags: [Pipelines]
      summary: Read the order of the pipelines
      description: Each log is tested against every pipeline, in this order.
      x-permission: logs_list_pipelines
      responses:
        "200":
          description: The order.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PipelineOrder"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/ConfigError"}
    put:
      operationId: replacePipelineOrder
      tags: [Pipelines]
      summary: Reorder the pipelines
      description: The list must name every pipeline once; any other gets a 422.
      x-permission: logs_update_pipelines
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PipelineOrder"}
      responses:
        "200":
          description: The new order.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PipelineOrder"}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "412": {$ref: "#/components/responses/Stale"}
        "422": {$ref: "#/components/responses/ConfigError"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/pipelines/import:
    post:
      operationId: importPipelines
      tags: [Pipelines]
      summary: Save many pipelines at once
      description: >-
        All of them are saved or, if any is refused, none. A pipeline replaces the one that has its name, and
        otherwise goes last.
      x-permission: logs_update_pipelines
      parameters: [{$ref: "#/components/parameters/IfMatchHeader"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ImportRequest"}
      responses:
        "200":
          description: What happened to each.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ImportResult"}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "412": {$ref: "#/components/responses/Stale"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/pipeline-statistics:
    get:
      operationId: listPipelineStatistics
      tags: [Pipelines]
      summary: Read what each pipeline has done
      description: >-
        Counts for each pipeline, processor and grok rule since the pipeline last changed, on all nodes together.
        Other nodes' counts are up to five seconds old.
      x-permission: logs_list_pipelines
      responses:
        "200":
          description: An entry for each pipeline, in order.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/PipelineStatistics"}}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/pipeline-statistics/{pipeline_id}/disabled-rules:
    parameters:
      - $ref: "#/components/parameters/PipelineId"
    delete:
      operationId: enableGrokRules
      tags: [Pipelines]
      summary: Enable a pipeline's grok rules again
      description: For rules that were disabled because they kept exhausting their budget.
      x-permission: logs_write_processors
      parameters: [{$ref: "#/components/parameters/IfMatchHeader"}]
      responses:
        "200":
          description: The rules are in use again.
          content:
            application/json:
              schema: {type: object}
              example: {}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "412": {$ref: "#/components/responses/Stale"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/preprocessing:
    get:
      operationId: getPreprocessing
      tags: [Settings]
      summary: Read the preprocessing
      description: The attributes that become reserved fields before any pipeline runs.
      x-permission: logs_read_config
      responses:
        "200":
          description: The lists in force.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Preprocessing"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/ConfigError"}
    put:
      operationId: replacePreprocessing
      tags: [Settings]
      summary: Replace the preprocessing
      description: A list that is left out returns to its default.
      x-permission: logs_write_pipelines
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Preprocessing"}
      responses:
        "200":
          description: The lists in force.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Preprocessing"}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "412": {$ref: "#/components/responses/Stale"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/time-zones:
    get:
      operationId: getTimeZones
      tags: [Settings]
      summary: Read the time zones
      description: The zones assumed for dates that name none.
      x-permission: logs_read_config
      responses:
        "200":
          description: The zones in force.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/TimeZones"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/ConfigError"}
    put:
      operationId: replaceTimeZones
      tags: [Settings]
      summary: Replace the time zones
      description: Applies to logs that are processed from now on.
      x-permission: logs_write_pipelines
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TimeZones"}
      responses:
        "200":
          description: The zones in force.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/TimeZones"}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "412": {$ref: "#/components/responses/Stale"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/faulty-filters:
    get:
      operationId: listFaultyFilters
      tags: [Settings]
      summary: List the stored filters that need correcting
      description: >-
        These would be refused if they were new, for example for a unit that no facet explains. They keep running, with
        the faulty term taken literally. Only the parts of the rules that the caller may read whole are covered.
      x-permission: logs_read_config
      responses:
        "200":
          description: The filters.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FaultyFilterList"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/shards:
    get:
      operationId: getShards
      tags: [Settings]
      summary: Read how many shards the organization needs in OpenSearch
      description: >-
        A change that needs more shards than OpenSearch has room for gets a 400. The reply is empty while OpenSearch does
        not answer.
      x-permission: logs_read_config
      responses:
        "200":
          description: The shards, replicas included.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Shards"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/integration-settings:
    get:
      operationId: getIntegrationSettings
      tags: [Settings]
      summary: Read the integration settings
      description: Whether integration pipelines install themselves.
      x-permission: logs_read_config
      responses:
        "200":
          description: The settings in force.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/IntegrationSettings"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/ConfigError"}
    put:
      operationId: replaceIntegrationSettings
      tags: [Settings]
      summary: Replace the integration settings
      description: Pipelines that are already installed stay.
      x-permission: logs_write_pipelines
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/IntegrationSettings"}
      responses:
        "200":
          description: The settings in force.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/IntegrationSettings"}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "412": {$ref: "#/components/responses/Stale"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/multiline:
    get:
      operationId: getMultilineSettings
      tags: [Settings]
      summary: Read the settings for joining lines
      description: How the intake finds the logs in a body of text.
      x-permission: logs_read_config
      responses:
        "200":
          description: The settings in force.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MultilineSettings"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/ConfigError"}
    put:
      operationId: replaceMultilineSettings
      tags: [Settings]
      summary: Replace the settings for joining lines
      description: Applies to requests that arrive from now on.
      x-permission: logs_write_pipelines
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/MultilineSettings"}
      responses:
        "200":
          description: The settings in force.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MultilineSettings"}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "412": {$ref: "#/components/responses/Stale"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/multiline/patterns:
    get:
      operationId: getMultilinePatterns
      tags: [Intake]
      summary: Read the patterns that join a source's lines
      description: For a sender of text, which should not spread one log over two requests.
      security: [{apiKey: []}, {apiKeyInQuery: []}, {apiKeyAsToken: []}, {apiKeyAsPassword: []}]
      parameters:
        - $ref: "#/components/parameters/Source"
      responses:
        "200":
          description: The patterns in force. With none, each line is a log.
          content:
            application/json:
              schema:
                title: MultilinePatterns
                type: object
                properties:
                  start: {type: string, description: "Begins a log, which the lines that do not match then join."}
                  continuation: {type: string, description: A line that joins the log before it.}
                  unfinished: {type: string, description: A line that the next one joins.}
              example: {start: '\d{4}-'}
        "403": {$ref: "#/components/responses/Forbidden"}

  /api/v1/logs/config/limits:
    get:
      operationId: getLimits
      tags: [Settings]
      summary: Read the organization's limits
      description: Only the operator can change them.
      x-permission: logs_read_config
      responses:
        "200":
          description: The limits in force.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Limits"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/indexes:
    get:
      operationId: listIndexes
      tags: [Indexes]
      summary: List the indexes
      description: "In the order in which a log is offered to them. With the header `Prefer: item-etags`, each item has its `etag`."
      x-permission: logs_read_config
      responses:
        "200":
          description: The indexes.
          content:
            application/json:
              example: {indexes: [{name: main, filter: {query: ""}, num_retention_days: 15}]}
              schema: {$ref: "#/components/schemas/IndexList"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/ConfigError"}
    post:
      operationId: createIndex
      tags: [Indexes]
      summary: Create an index
      description: It goes last, so it gets logs only once it is ordered before any index that takes them.
      x-permission: logs_modify_indexes
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Index"}
      responses:
        "200":
          description: The index.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Index"}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/ConfigError"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/indexes/{index_name}:
    parameters:
      - name: index_name
        in: path
        required: true
        description: The index's name.
        schema: {type: string}
    get:
      operationId: getIndex
      tags: [Indexes]
      summary: Read an index
      description: With whether its quota is used up.
      x-permission: logs_read_config
      responses:
        "200":
          description: The index.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Index"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/ConfigError"}
        "503": {$ref: "#/components/responses/ConfigError"}
    put:
      operationId: replaceIndex
      tags: [Indexes]
      summary: Replace an index
      description: >-
        A quota or retention that is left out is kept. Changing more than the exclusion filters also needs
        `logs_modify_indexes`.
      x-permission: logs_write_exclusion_filters
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Index"}
      responses:
        "200":
          description: The index.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Index"}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/ConfigError"}
        "412": {$ref: "#/components/responses/ConfigError"}
        "503": {$ref: "#/components/responses/ConfigError"}
    delete:
      operationId: deleteIndex
      tags: [Indexes]
      summary: Delete an index
      description: Its logs can be searched until their retention ends. Its name cannot be used again.
      x-permission: logs_modify_indexes
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      responses:
        "200":
          description: It is deleted.
          content:
            application/json:
              example: {}
              schema: {type: object}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/ConfigError"}
        "412": {$ref: "#/components/responses/ConfigError"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/index-order:
    get:
      operationId: getIndexOrder
      tags: [Indexes]
      summary: Read the order of the indexes
      description: A log enters the first index that matches.
      x-permission: logs_read_config
      responses:
        "200":
          description: The order.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/IndexOrder"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/ConfigError"}
    put:
      operationId: replaceIndexOrder
      tags: [Indexes]
      summary: Reorder the indexes
      description: The list must name each index once.
      x-permission: logs_modify_indexes
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/IndexOrder"}
      responses:
        "200":
          description: The order.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/IndexOrder"}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "412": {$ref: "#/components/responses/ConfigError"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v2/logs/flow-files:
    get:
      operationId: listFlowFiles
      tags: [Flows]
      summary: List the flows that run from files
      description: Those of the node that answers, with their counts since its start, and without credentials.
      x-permission: org_management
      responses:
        "200":
          description: The flows.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FlowFiles"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/traces/service-map:
    get:
      operationId: getServiceMap
      tags: [Traces]
      summary: Get the service map
      description: The services of a time range, and the calls between them. Figures that are not known are left out.
      x-permission: logs_read_data
      parameters:
        - {name: from, in: query, description: "A date, an epoch time, how long ago (15m) or date math.", schema: {type: string, default: now-1h}}
        - {name: to, in: query, description: Likewise., schema: {type: string, default: now}}
      responses:
        "200":
          description: The map.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ServiceMap"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/traces/requests:
    get:
      operationId: listTracedRequests
      tags: [Traces]
      summary: List the newest requests
      description: Up to 50 root, server and consumer spans, newest first and without their details.
      x-permission: logs_read_data
      parameters:
        - {name: from, in: query, description: "A date, an epoch time, how long ago (15m) or date math.", schema: {type: string, default: now-1h}}
        - {name: to, in: query, description: Likewise., schema: {type: string, default: now}}
        - {name: service, in: query, description: Only this service's., schema: {type: string}}
        - {name: failed, in: query, description: Only those with the status ERROR., schema: {type: boolean, default: false}}
      responses:
        "200":
          description: The requests.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Spans"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/traces/spans:
    get:
      operationId: listSpans
      tags: [Traces]
      summary: Get the spans of a trace
      description: The first 2,000, earliest first. An unknown trace has none.
      x-permission: logs_read_data
      parameters:
        - name: trace_id
          in: query
          required: true
          description: 32 hexadecimal digits, the last 16 of them, or those 64 bits in decimal, as Datadog writes them.
          schema: {type: string}
      responses:
        "200":
          description: The spans.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Spans"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/usage:
    get:
      operationId: getUsage
      tags: [Indexes]
      summary: Count what became of recent logs
      description: By time of receipt and by index, on all nodes together.
      x-permission: logs_read_config
      parameters:
        - name: minutes
          in: query
          description: How far back to go.
          schema: {type: integer, minimum: 1, maximum: 10080, default: 60}
      responses:
        "200":
          description: The counts.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/UsageReply"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/metrics:
    get:
      operationId: listLogMetrics
      tags: [Metrics]
      summary: List the log-based metrics
      description: "In the order of their creation. With the header `Prefer: item-etags`, each item has its `etag`."
      x-permission: logs_read_config
      responses:
        "200":
          description: The metrics.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/LogMetricList"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}
    post:
      operationId: createLogMetric
      tags: [Metrics]
      summary: Create a log-based metric
      description: It counts the logs that are processed from now on.
      x-permission: logs_generate_metrics
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/LogMetricEnvelope"}
      responses:
        "200":
          description: The metric.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/LogMetricEnvelope"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
  /api/v2/logs/config/metrics/{metric_id}:
    parameters:
      - {name: metric_id, in: path, required: true, description: The metric's name., schema: {type: string}}
    get:
      operationId: getLogMetric
      tags: [Metrics]
      summary: Read a log-based metric
      description: With its defaults filled in.
      x-permission: logs_read_config
      responses:
        "200":
          description: The metric.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/LogMetricEnvelope"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    patch:
      operationId: updateLogMetric
      tags: [Metrics]
      summary: Change a log-based metric
      description: Keeps what is left out. The aggregation type and the path cannot change.
      x-permission: logs_generate_metrics
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/LogMetricEnvelope"}
      responses:
        "200":
          description: The metric.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/LogMetricEnvelope"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    delete:
      operationId: deleteLogMetric
      tags: [Metrics]
      summary: Delete a log-based metric
      description: Its series leave the next scrape.
      x-permission: logs_generate_metrics
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      responses:
        "204": {description: Deleted.}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
  /api/v2/logs/metrics/prometheus:
    get:
      operationId: scrapeLogMetrics
      tags: [Metrics]
      summary: Scrape the log-based metrics
      description: >-
        The sum over all nodes. The two keys may also come as basic authentication, with the API key as the user, or as
        the bearer token `API_KEY:APP_KEY`.
      x-permission: logs_read_metrics
      responses:
        "200":
          description: Prometheus's text format.
          content:
            text/plain:
              schema: {type: string}
              example: web_requests_total{code="200"} 42
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/custom-destinations:
    get:
      operationId: listDestinations
      tags: [Destinations]
      summary: List the destinations
      description: "Without their secrets. With the header `Prefer: item-etags`, each item has its `etag`."
      x-permission: logs_read_config
      parameters:
        - {name: all_types, in: query, description: "Also those of type `kafka`, on which Datadog's clients fail.", schema: {type: boolean, default: false}}
      responses:
        "200":
          description: The destinations.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DestinationList"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}
    post:
      operationId: createDestination
      tags: [Destinations]
      summary: Create a destination
      description: It gets the logs that are processed from now on.
      x-permission: logs_write_forwarding_rules
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/DestinationEnvelope"}
      responses:
        "200":
          description: The destination.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DestinationEnvelope"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}
  /api/v2/logs/config/custom-destinations/{custom_destination_id}:
    parameters:
      - {name: custom_destination_id, in: path, required: true, description: The destination's id., schema: {type: string}}
    get:
      operationId: getDestination
      tags: [Destinations]
      summary: Read a destination
      description: Without its secrets.
      x-permission: logs_read_config
      responses:
        "200":
          description: The destination.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DestinationEnvelope"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    patch:
      operationId: updateDestination
      tags: [Destinations]
      summary: Change a destination
      description: Keeps what is left out. A `forwarder_destination` that differs from the stored one must have its secrets.
      x-permission: logs_write_forwarding_rules
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/DestinationEnvelope"}
      responses:
        "200":
          description: The destination.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DestinationEnvelope"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    delete:
      operationId: deleteDestination
      tags: [Destinations]
      summary: Delete a destination
      description: Its backlog is deleted too.
      x-permission: logs_write_forwarding_rules
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      responses:
        "204": {description: Deleted.}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
  /api/v2/logs/config/custom-destinations/{custom_destination_id}/status:
    parameters:
      - {name: custom_destination_id, in: path, required: true, description: The destination's id., schema: {type: string}}
    get:
      operationId: getDestinationStatus
      tags: [Destinations]
      summary: Read a destination's backlog and last error
      description: Over all nodes. Also needs `logs_read_data` on every index.
      x-permission: logs_read_config
      responses:
        "200":
          description: The status.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DestinationStatus"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
  /api/v2/logs/config/custom-destinations/{custom_destination_id}/refused:
    parameters:
      - {name: custom_destination_id, in: path, required: true, description: The destination's id., schema: {type: string}}
    get:
      operationId: listRefusedLogs
      tags: [Destinations]
      summary: List the logs that a destination refused
      description: The newest 1,000, newest first, 100 at a time. Also needs `logs_read_data` on every index.
      x-permission: logs_read_config
      parameters:
        - {name: "page[offset]", in: query, description: How many to skip., schema: {type: integer, minimum: 0, default: 0}}
      responses:
        "200":
          description: The logs.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RefusedLogList"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
  /api/v2/logs/config/custom-destinations/{custom_destination_id}/refused/resend:
    parameters:
      - {name: custom_destination_id, in: path, required: true, description: The destination's id., schema: {type: string}}
    post:
      operationId: resendRefusedLogs
      tags: [Destinations]
      summary: Send the refused logs again
      description: Moves them to the backlog, with the older ones that Kafka still holds. Also needs `logs_read_data` on every index.
      x-permission: logs_write_forwarding_rules
      responses:
        "200":
          description: How many were moved.
          content:
            application/json:
              schema:
                type: object
                required: [resent]
                properties:
                  resent: {type: integer}
                example: {resent: 3}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/archives:
    get:
      operationId: listArchives
      tags: [Archives]
      summary: List the archives
      description: "In their order, without their secrets. With the header `Prefer: item-etags`, each item has its `etag`."
      x-permission: logs_read_archives
      responses:
        "200":
          description: The archives.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ArchiveList"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}
    post:
      operationId: createArchive
      tags: [Archives]
      summary: Create an archive
      description: "It goes last in the order, and gets the logs that are processed from now on."
      x-permission: logs_write_archives
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ArchiveEnvelope"}
      responses:
        "200":
          description: The archive.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ArchiveEnvelope"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}
  /api/v2/logs/config/archives/{archive_id}:
    parameters:
      - {name: archive_id, in: path, required: true, description: The archive's id., schema: {type: string}}
    get:
      operationId: getArchive
      tags: [Archives]
      summary: Read an archive
      description: "Without its secret."
      x-permission: logs_read_archives
      responses:
        "200":
          description: The archive.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ArchiveEnvelope"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    put:
      operationId: replaceArchive
      tags: [Archives]
      summary: Replace an archive
      description: "Readers that are left out stay. So does the secret, while the endpoint, bucket, path and key id are the same."
      x-permission: logs_write_archives
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ArchiveEnvelope"}
      responses:
        "200":
          description: The archive.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ArchiveEnvelope"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    delete:
      operationId: deleteArchive
      tags: [Archives]
      summary: Delete an archive
      description: "Its backlog is deleted too. The files in the bucket stay."
      x-permission: logs_write_archives
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      responses:
        "204": {description: Deleted.}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
  /api/v2/logs/config/archives/{archive_id}/status:
    parameters:
      - {name: archive_id, in: path, required: true, description: The archive's id., schema: {type: string}}
    get:
      operationId: getArchiveStatus
      tags: [Archives]
      summary: Read an archive's backlog and last error
      description: "Over all nodes."
      x-permission: logs_read_archives
      responses:
        "200":
          description: The status.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ArchiveStatus"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
  /api/v2/logs/config/archives/{archive_id}/readers:
    parameters:
      - {name: archive_id, in: path, required: true, description: The archive's id., schema: {type: string}}
    get:
      operationId: listArchiveReaders
      tags: [Archives]
      summary: List the roles that may restore from an archive
      description: "While there is none, any role with the permission may."
      x-permission: logs_read_archives
      responses:
        "200":
          description: The roles.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ArchiveReaders"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    post:
      operationId: addArchiveReader
      tags: [Archives]
      summary: Let a role restore from an archive
      description: "From the first reader on, roles that are not listed may not."
      x-permission: logs_write_archives
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ArchiveReader"}
      responses:
        "204": {description: Added.}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    delete:
      operationId: removeArchiveReader
      tags: [Archives]
      summary: Take a role off the readers of an archive
      description: "Removing the last one opens the archive to every role with the permission."
      x-permission: logs_write_archives
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ArchiveReader"}
      responses:
        "204": {description: Removed.}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
  /api/v2/logs/config/archive-order:
    get:
      operationId: getArchiveOrder
      tags: [Archives]
      summary: Read the order of the archives
      description: "A log enters the first archive that matches."
      x-permission: logs_read_archives
      responses:
        "200":
          description: The order.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ArchiveOrder"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}
    put:
      operationId: replaceArchiveOrder
      tags: [Archives]
      summary: Reorder the archives
      description: "The list must name each archive once, or the reply is a 422."
      x-permission: logs_write_archives
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ArchiveOrder"}
      responses:
        "200":
          description: The order.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ArchiveOrder"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "412": {$ref: "#/components/responses/Errors"}
        "422": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
  /api/v2/logs/restores:
    post:
      operationId: startRestore
      tags: [Archives]
      summary: Read logs from an archive into an index
      description: "Starts a job. Like the other routes of restores, it also needs `logs_read_archives` and `logs_read_data` on all indexes, and a role among the archive's readers if it has any."
      x-permission: logs_write_historical_view
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RestoreRequest"}
      responses:
        "202":
          description: The restore.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RestoreReply"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    get:
      operationId: listRestores
      tags: [Archives]
      summary: List restores
      description: "Those of the newest 100 whose archives the caller may read."
      x-permission: logs_write_historical_view
      responses:
        "200":
          description: The restores.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RestoreList"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}
  /api/v2/logs/restores/{restore_id}:
    parameters:
      - {name: restore_id, in: path, required: true, description: The restore's id., schema: {type: string}}
    get:
      operationId: getRestore
      tags: [Archives]
      summary: Read a restore
      description: "With its progress, and the files that it could not read."
      x-permission: logs_write_historical_view
      responses:
        "200":
          description: The restore.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RestoreReply"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
  /api/v2/logs/restores/{restore_id}/cancel:
    parameters:
      - {name: restore_id, in: path, required: true, description: The restore's id., schema: {type: string}}
    post:
      operationId: cancelRestore
      tags: [Archives]
      summary: Cancel a restore
      description: "It ends after the batch that it is at. The logs that it has restored stay."
      x-permission: logs_write_historical_view
      responses:
        "200":
          description: The restore.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RestoreReply"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/masking:
    get:
      operationId: getMasking
      tags: [Settings]
      summary: Read the masking rules
      description: They apply to every field of every log, after the pipelines.
      x-permission: logs_read_config
      responses:
        "200":
          description: The rules.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Masking"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}
    put:
      operationId: replaceMasking
      tags: [Settings]
      summary: Replace the masking rules
      description: Applies to logs that are processed from now on.
      x-permission: logs_write_masking
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Masking"}
      responses:
        "200":
          description: The rules.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Masking"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v1/logs/config/rule-versions:
    get:
      operationId: listRuleVersions
      tags: [Rules]
      summary: List the versions of the rules
      description: Every change to a pipeline or a setting is a version. The newest comes first.
      x-permission: logs_read_config
      parameters:
        - name: "page[limit]"
          in: query
          description: The most versions in a page.
          schema: {type: integer, minimum: 1, maximum: 1000, default: 50}
        - name: "page[cursor]"
          in: query
          description: The `meta.page.after` of the page before.
          schema: {type: string}
      responses:
        "200":
          description: A page of versions.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RuleVersionPage"}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/rule-versions/{version}:
    parameters:
      - {name: version, in: path, required: true, description: "The version's number. An organization starts with 0, which is empty.", schema: {type: integer, format: int64}}
    get:
      operationId: getRuleVersion
      tags: [Rules]
      summary: Read a version, and what it changed
      description: Secrets, and settings that the caller may not read, are left out.
      x-permission: logs_read_config
      parameters:
        - name: compare_to
          in: query
          description: The version that the difference starts from. By default, the one before.
          schema: {type: integer, format: int64}
      responses:
        "200":
          description: The version.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RuleVersionDetail"}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/ConfigError"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/rule-versions/{version}/restore:
    parameters:
      - {name: version, in: path, required: true, description: "The version's number. An organization starts with 0, which is empty.", schema: {type: integer, format: int64}}
    post:
      operationId: restoreRuleVersion
      tags: [Rules]
      summary: Restore a version
      description: >-
        Saves its pipelines and settings as a new version. Each change needs the permission that its own route needs,
        and must be within today's limits. The limits themselves stay as they are.
      x-permission: logs_read_config
      parameters:
        - $ref: "#/components/parameters/IfMatch"
        - name: dry_run
          in: query
          description: Check everything and show the difference, but save nothing.
          schema: {type: boolean, default: false}
      responses:
        "200":
          description: What changed.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RulesOutcome"}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/ConfigError"}
        "412": {$ref: "#/components/responses/Stale"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/rules:
    get:
      operationId: exportRules
      tags: [Rules]
      summary: Export the rules
      description: In the form that apply takes. Secrets, and settings that the caller may not read, are left out.
      x-permission: logs_read_config
      responses:
        "200":
          description: The latest rules.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RulesExport"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v1/logs/config/rules/apply:
    post:
      operationId: applyRules
      tags: [Rules]
      summary: Make the rules match
      description: >-
        Saves all the changes as one version or, if any is refused, none. Each change needs the permission that its
        own route needs. A pipeline replaces the one that has its `id` or, failing that, its name.
      x-permission: logs_read_config
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ApplyRequest"}
      responses:
        "200":
          description: What changed.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RulesOutcome"}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "412": {$ref: "#/components/responses/Stale"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v2/logs/config/reference-tables:
    get:
      operationId: listReferenceTables
      tags: [Reference tables]
      summary: List the reference tables
      description: "Their columns and sizes, without their rows. With the header `Prefer: item-etags`, each item has its `etag`."
      x-permission: logs_read_config
      responses:
        "200":
          description: The tables, by name.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ReferenceTableList"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/reference-tables/{table_name}:
    parameters:
      - name: table_name
        in: path
        required: true
        description: Up to 64 letters, digits, `_`, `-` and `.`.
        schema: {type: string}
    get:
      operationId: getReferenceTable
      tags: [Reference tables]
      summary: Read a reference table
      description: Its columns and size, without its rows.
      x-permission: logs_read_config
      responses:
        "200":
          description: The table.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ReferenceTableReply"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    put:
      operationId: uploadReferenceTable
      tags: [Reference tables]
      summary: Create or replace a reference table
      description: >-
        Takes a CSV file of up to a million rows, as a spreadsheet saves it. Lookups see the old rows or the new,
        never a mix.
      x-permission: logs_write_pipelines
      parameters:
        - name: primary_key
          in: query
          description: The column that rows are found by. By default, the first.
          schema: {type: string}
        - $ref: "#/components/parameters/IfMatchHeader"
        - $ref: "#/components/parameters/IfNoneMatch"
      requestBody:
        required: true
        content:
          text/csv:
            schema: {type: string, format: binary}
            example: "host,team\nweb-1,shop\n"
      responses:
        "200":
          description: The table.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ReferenceTableReply"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "412": {$ref: "#/components/responses/Errors"}
        "413": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    delete:
      operationId: deleteReferenceTable
      tags: [Reference tables]
      summary: Delete a reference table
      description: Lookups in it do nothing from then on.
      x-permission: logs_write_pipelines
      parameters: [{$ref: "#/components/parameters/IfMatchHeader"}]
      responses:
        "204":
          description: It is deleted.
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/reference-tables/{table_name}/rows:
    parameters:
      - name: table_name
        in: path
        required: true
        description: Up to 64 letters, digits, `_`, `-` and `.`.
        schema: {type: string}
    get:
      operationId: listReferenceTableRows
      tags: [Reference tables]
      summary: Read rows of a reference table
      description: The rows with the given keys or, without keys, any 100.
      x-permission: logs_read_config
      parameters:
        - name: key
          in: query
          description: A primary key; may be repeated.
          schema: {type: array, items: {type: string}}
      responses:
        "200":
          description: The rows, as a lookup gives them.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ReferenceTableRows"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/events/search:
    post:
      operationId: searchLogs
      tags: [Search]
      summary: Search logs
      description: >-
        Gives one page. For the next, send the same request with `meta.page.after` as `page.cursor`. If any part of the
        indexes cannot be read, the reply is a 503 and never a partial result.
      x-permission: logs_read_data
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SearchRequest"}
      responses:
        "200":
          description: A page of logs.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SearchResult"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/analytics/aggregate:
    post:
      operationId: aggregateLogs
      tags: [Search]
      summary: Aggregate logs
      description: A question over a limit of time or buckets gets a 400 that names it. `meta.warnings` says what an answer left out.
      x-permission: logs_read_data
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/AggregateRequest"}
      responses:
        "200":
          description: The buckets.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AggregateResult"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/query:
    post:
      operationId: queryLogs
      tags: [Search]
      summary: Run a SQL query
      description: >-
        One SELECT in DuckDB's dialect, over the tables `logs`, `traces` and `metrics` and the reference tables. A faulty
        query gets a 400 that starts with its line and column, and one over a limit gets a 400 that names it.
      x-permission: logs_read_data
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SqlRequest"}
      responses:
        "200":
          description: The whole result.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SqlResult"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/flows:
    get:
      operationId: listFlows
      tags: [Flows]
      summary: List the flows
      description: "Each with its `status`. A role that is confined to indexes sees the flows on those. With the header `Prefer: item-etags`, each item has its `etag`."
      x-permission: logs_list_flows
      responses:
        "200":
          description: The flows.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FlowList"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}
    post:
      operationId: createFlow
      tags: [Flows]
      summary: Create a flow
      description: >-
        It is live at once. A real-time flow without any end back to its source gets one, unless `acknowledge_drops` is
        true. The caller also needs the permissions to read the source and to write each end.
      x-permission: logs_create_flows
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Flow"}
      responses:
        "200":
          description: The flow.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Flow"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/flows/try:
    post:
      operationId: tryFlow
      tags: [Flows]
      summary: Check a draft, and run sample logs through it
      description: >-
        Samples for an index go through the pipelines first. Nothing is stored, masked or held to the limits. The
        draft's faults are part of a 200. With the `id` of a saved flow, the draft is judged as its replacement.
      x-permission: logs_list_flows
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/FlowTrial"}
      responses:
        "200":
          description: The faults, and each log's way.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FlowTrialResult"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/flows/export:
    get:
      operationId: exportFlows
      tags: [Flows]
      summary: Export flows
      description: >-
        With the functions that they apply.
      x-permission: logs_list_flows
      parameters:
        - {name: id, in: query, description: "The flows to export. Default: all.", schema: {type: array, items: {type: string}}}
      responses:
        "200":
          description: The export.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FlowExport"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/flows/import:
    post:
      operationId: importFlows
      tags: [Flows]
      summary: Import flows
      description: >-
        Takes an export, or one or a list of OpenObserve's exported pipelines. Each flow is imported or refused alone,
        and the reply names what could not be honoured.
      x-permission: logs_create_flows
      parameters:
        - {name: dry_run, in: query, description: Reports without saving., schema: {type: boolean, default: false}}
        - {name: acknowledge_drops, in: query, description: Also takes flows that keep logs out of their source., schema: {type: boolean, default: false}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/FlowExport"}
      responses:
        "200":
          description: What became of each flow.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FlowImportReport"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/flows/{flow_id}:
    parameters:
      - $ref: "#/components/parameters/FlowId"
    get:
      operationId: getFlow
      tags: [Flows]
      summary: Read a flow
      description: >-
        With its `ETag`.
      x-permission: logs_list_flows
      responses:
        "200":
          description: The flow.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Flow"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    put:
      operationId: replaceFlow
      tags: [Flows]
      summary: Replace a flow
      description: >-
        Without `acknowledge_drops`, a flow that keeps logs out of its source is refused with a 400 that says which.
      x-permission: logs_update_flows
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Flow"}
      responses:
        "200":
          description: The flow.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Flow"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    delete:
      operationId: deleteFlow
      tags: [Flows]
      summary: Delete a flow
      description: >-
        Its source then keeps every log as it is. What the flow has stored stays.
      x-permission: logs_delete_flows
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      responses:
        "204": {description: It is deleted.}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/flows/{flow_id}/pause:
    parameters:
      - $ref: "#/components/parameters/FlowId"
    post:
      operationId: pauseFlow
      tags: [Flows]
      summary: Pause a flow
      description: >-
        While a real-time flow is paused, its source keeps every log as it is.
      x-permission: logs_update_flows
      parameters: [{$ref: "#/components/parameters/IfMatchHeader"}]
      responses:
        "200":
          description: The flow.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Flow"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/flows/{flow_id}/resume:
    parameters:
      - $ref: "#/components/parameters/FlowId"
    post:
      operationId: resumeFlow
      tags: [Flows]
      summary: Resume a flow
      description: >-
        A real-time flow goes on with the logs that are indexed from now on.
      x-permission: logs_update_flows
      parameters:
        - {name: from, in: query, description: Whether a scheduled flow catches up or skips to the window in progress., schema: {type: string, enum: [pause, now], default: pause}}
        - $ref: "#/components/parameters/IfMatchHeader"
      responses:
        "400": {$ref: "#/components/responses/Errors"}
        "200":
          description: The flow.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Flow"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/flows/{flow_id}/status:
    parameters:
      - $ref: "#/components/parameters/FlowId"
    get:
      operationId: getFlowStatus
      tags: [Flows]
      summary: Read a flow's counts and latest errors
      description: >-
        Since it was created, on all nodes of the service, as of a second ago.
      x-permission: logs_list_flows
      responses:
        "200":
          description: The status.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FlowRunStatus"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/flows/try-query:
    post:
      operationId: tryFlowQuery
      tags: [Flows]
      summary: Run a scheduled flow's query once
      description: >-
        Over its latest whole window, with the caller's reach. Nothing is written. It also needs `logs_read_data`.
      x-permission: logs_list_flows
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/FlowQueryTrial"}
      responses:
        "200":
          description: The window, its first rows, and the next runs.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FlowQueryResult"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/flows/{flow_id}/runs:
    parameters:
      - $ref: "#/components/parameters/FlowId"
    get:
      operationId: listFlowRuns
      tags: [Flows]
      summary: List a scheduled flow's latest runs
      description: >-
        At most 100, those of its backfills included, newest first.
      x-permission: logs_list_flows
      responses:
        "200":
          description: The runs.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FlowRunList"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/flows/{flow_id}/backfills:
    parameters:
      - $ref: "#/components/parameters/FlowId"
    get:
      operationId: listBackfills
      tags: [Flows]
      summary: List a scheduled flow's backfills
      description: >-
        Newest first.
      x-permission: logs_list_flows
      responses:
        "200":
          description: The backfills.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BackfillList"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    post:
      operationId: createBackfill
      tags: [Flows]
      summary: Run a scheduled flow over a past range
      description: >-
        The range is cut off where the flow's own next window starts. Without `chunk_minutes` it is widened to whole windows.
        A range that overlaps an unfinished backfill's gets a 409.
      x-permission: logs_update_flows
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Backfill"}
      responses:
        "200":
          description: The backfill.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Backfill"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "409": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/flows/{flow_id}/backfills/{backfill_id}:
    parameters:
      - $ref: "#/components/parameters/FlowId"
      - $ref: "#/components/parameters/BackfillId"
    delete:
      operationId: deleteBackfill
      tags: [Flows]
      summary: Delete a backfill
      description: >-
        It stops. What it has written stays.
      x-permission: logs_update_flows
      responses:
        "204": {description: Deleted.}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/flows/{flow_id}/backfills/{backfill_id}/pause:
    parameters:
      - $ref: "#/components/parameters/FlowId"
      - $ref: "#/components/parameters/BackfillId"
    post:
      operationId: pauseBackfill
      tags: [Flows]
      summary: Pause a backfill
      description: >-
        A chunk that is being written is finished on resuming.
      x-permission: logs_update_flows
      responses:
        "200":
          description: The backfill.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Backfill"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "409": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/flows/{flow_id}/backfills/{backfill_id}/resume:
    parameters:
      - $ref: "#/components/parameters/FlowId"
      - $ref: "#/components/parameters/BackfillId"
    post:
      operationId: resumeBackfill
      tags: [Flows]
      summary: Resume a backfill
      description: >-
        It goes on from where it was paused.
      x-permission: logs_update_flows
      responses:
        "200":
          description: The backfill.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Backfill"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "409": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/functions:
    get:
      operationId: listFunctions
      tags: [Flows]
      summary: List the saved functions
      description: "Each with the flows that apply it. With the header `Prefer: item-etags`, each item has its `etag`."
      x-permission: logs_list_flows
      responses:
        "200":
          description: The functions.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SavedFunctionList"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}
    post:
      operationId: createFunction
      tags: [Flows]
      summary: Save a function
      description: >-
        A function is a list of processors, held to a pipeline's limits.
      x-permission: logs_create_flows
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SavedFunction"}
      responses:
        "200":
          description: The function.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SavedFunction"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/functions/{function_name}:
    parameters:
      - {name: function_name, in: path, required: true, description: The function's name., schema: {type: string}}
    get:
      operationId: getFunction
      tags: [Flows]
      summary: Read a function
      description: >-
        With its `ETag`.
      x-permission: logs_list_flows
      responses:
        "200":
          description: The function.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SavedFunction"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    put:
      operationId: replaceFunction
      tags: [Flows]
      summary: Replace a function
      description: >-
        Its name stays. The caller must be allowed to change every flow that applies it.
      x-permission: logs_update_flows
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SavedFunction"}
      responses:
        "200":
          description: The function.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SavedFunction"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    delete:
      operationId: deleteFunction
      tags: [Flows]
      summary: Delete a function
      description: >-
        Refused while a flow applies it.
      x-permission: logs_delete_flows
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      responses:
        "204": {description: It is deleted.}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "409": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/streams:
    get:
      operationId: listStreams
      tags: [Flows]
      summary: List the streams
      description: >-
        The indexes, the indexes that templates have named, and the streams of traces and metrics that hold data or have
        a flow.
      x-permission: logs_read_config
      responses:
        "200":
          description: The streams.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/StreamList"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/streams/retention:
    get:
      operationId: getStreamRetention
      tags: [Flows]
      summary: Read for how long streams are kept
      description: >-
        It applies to all streams but the indexes of the rules, which have their own.
      x-permission: logs_read_config
      responses:
        "200":
          description: The days, by type.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/StreamRetention"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}
    put:
      operationId: replaceStreamRetention
      tags: [Flows]
      summary: Change for how long streams are kept
      description: >-
        A type that is left out keeps its days. A shorter time applies to stored data within a minute.
      x-permission: logs_modify_indexes
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/StreamRetention"}
      responses:
        "200":
          description: The days, by type.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/StreamRetention"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/facets:
    get:
      operationId: listFacets
      tags: [Facets]
      summary: List the facets
      description: "The standard attributes are there from the start. With the header `Prefer: item-etags`, each item has its `etag`."
      x-permission: logs_read_config
      responses:
        "200":
          description: The facets.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FacetList"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}
    post:
      operationId: createFacet
      tags: [Facets]
      summary: Create a facet
      description: Applies to logs that are indexed from now on.
      x-permission: logs_write_facets
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Facet"}
      responses:
        "200":
          description: The facet.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Facet"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/config/facets/{facet_id}:
    parameters:
      - name: facet_id
        in: path
        required: true
        description: The facet's id.
        schema: {type: string}
    get:
      operationId: getFacet
      tags: [Facets]
      summary: Read a facet
      description: With its `ETag`.
      x-permission: logs_read_config
      responses:
        "200":
          description: The facet.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Facet"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    put:
      operationId: replaceFacet
      tags: [Facets]
      summary: Replace a facet
      description: Its path stays. A new type applies to stored logs too.
      x-permission: logs_write_facets
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Facet"}
      responses:
        "200":
          description: The facet.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Facet"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    delete:
      operationId: deleteFacet
      tags: [Facets]
      summary: Delete a facet
      description: The attribute can still be searched for.
      x-permission: logs_write_facets
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      responses:
        "204": {description: It is deleted.}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "412": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/events:
    get:
      operationId: listLogs
      tags: [Search]
      summary: Search logs, with parameters
      description: The same search as `POST /api/v2/logs/events/search`. `links.next` leads here.
      x-permission: logs_read_data
      parameters:
        - name: "filter[query]"
          in: query
          description: A query in the search syntax.
          schema: {type: string, default: "*"}
        - name: "filter[from]"
          in: query
          description: ISO 8601, an epoch time, how long ago (15m) or date math.
          schema: {type: string, default: now-15m}
        - name: "filter[to]"
          in: query
          description: Like `filter[from]`. Both ends are included.
          schema: {type: string, default: now}
        - name: "filter[indexes]"
          in: query
          description: Names of indexes, separated by commas.
          schema: {type: string, default: "*"}
        - name: "filter[storage_tier]"
          in: query
          description: The only tier to read. By default, both are.
          schema: {type: string, enum: [indexes, flex]}
        - name: "options[timezone]"
          in: query
          description: For dates without a zone, and for rounding.
          schema: {type: string, default: UTC}
        - name: "sort"
          in: query
          description: Oldest or newest first.
          schema: {$ref: "#/components/schemas/Sort"}
        - name: "page[limit]"
          in: query
          description: The most logs in a page.
          schema: {type: integer, minimum: 1, maximum: 1000, default: 10}
        - name: "page[cursor]"
          in: query
          description: The `meta.page.after` of the page before.
          schema: {type: string}
      responses:
        "200":
          description: A page of logs.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SearchResult"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v1/logs/config/pipelines/preview:
    post:
      operationId: previewPipelines
      tags: [Changing rules]
      summary: Compare a draft with the live rules on recent logs
      description: >-
        Stores nothing. Both sides are masked. It also needs `logs_read_data`, on all indexes.
      x-permission: logs_write_pipelines
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PreviewRequest"}
      responses:
        "200":
          description: How the logs would differ.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Preview"}
        "400": {$ref: "#/components/responses/ConfigError"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/ConfigError"}

  /api/v2/logs/originals:
    get:
      operationId: listOriginals
      tags: [Changing rules]
      summary: List recent logs as they were received
      description: >-
        The newest first, from Kafka. Where there are masking rules, it also needs `logs_read_unmasked`.
      x-permission: logs_read_data
      parameters:
        - {name: query, in: query, description: Selects logs as the live rules process them. All by default., schema: {type: string}}
        - {name: pipeline_id, in: query, description: A pipeline at whose filters the query is tested too., schema: {type: string}}
        - {name: unparsed, in: query, description: Only logs that no grok rule matches., schema: {type: boolean, default: false}}
        - {name: limit, in: query, description: How many logs at most., schema: {type: integer, minimum: 1, maximum: 1000, default: 20}}
      responses:
        "200":
          description: The logs.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/OriginalList"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/originals/{log_id}:
    parameters:
      - {name: log_id, in: path, required: true, description: The log's id., schema: {type: string}}
    get:
      operationId: getOriginal
      tags: [Changing rules]
      summary: Read a log as it was received
      description: >-
        For as long as Kafka holds it. Where there are masking rules, it also needs `logs_read_unmasked`.
      x-permission: logs_read_data
      responses:
        "200":
          description: The log.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/OriginalReply"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/reprocess:
    post:
      operationId: startReprocessJob
      tags: [Changing rules]
      summary: Run past logs through the current rules
      description: >-
        Starts a job that corrects the logs in place. A log is selected if it was received in the range, and matches the
        query as it is indexed now or as it would be. It also needs `logs_read_data`, on all indexes.
      x-permission: logs_reprocess
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReprocessRequest"}
      responses:
        "202":
          description: The job.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ReprocessJobReply"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}
    get:
      operationId: listReprocessJobs
      tags: [Changing rules]
      summary: List reprocessing jobs
      description: >-
        The newest 100.
      x-permission: logs_reprocess
      responses:
        "200":
          description: The jobs.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ReprocessJobList"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/reprocess/{job_id}:
    parameters:
      - {name: job_id, in: path, required: true, description: The job's id., schema: {type: string}}
    get:
      operationId: getReprocessJob
      tags: [Changing rules]
      summary: Read a reprocessing job
      description: >-
        With its progress.
      x-permission: logs_reprocess
      responses:
        "200":
          description: The job.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ReprocessJobReply"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/reprocess/{job_id}/cancel:
    parameters:
      - {name: job_id, in: path, required: true, description: The job's id., schema: {type: string}}
    post:
      operationId: cancelReprocessJob
      tags: [Changing rules]
      summary: Cancel a reprocessing job
      description: >-
        It stops after its current batch. What it has corrected stays so.
      x-permission: logs_reprocess
      responses:
        "200":
          description: The job.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ReprocessJobReply"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/tail:
    get:
      operationId: tailLogs
      tags: [Search]
      summary: Follow logs as they arrive
      description: >-
        Server-sent events. One without a name is a processed, masked log with `id`, `received_at`, `index` and, if a
        rule keeps it out, `excluded`. Those named `ready`, `skipped` and `end` have a `message`.
      x-permission: logs_live_tail
      parameters:
        - {name: query, in: query, description: Selects logs as the live rules process them. All by default., schema: {type: string}}
      responses:
        "200":
          description: A stream that lasts until either side ends it.
          content:
            text/event-stream:
              schema: {type: string}
              example: "event: ready\ndata: {\"message\":\"Following logs from now on\"}\n\n"
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/rejects/counts:
    get:
      operationId: countRejects
      tags: [Rejects]
      summary: Count the rejects by reason
      description: Reasons that have no rejects are left out.
      x-permission: logs_read_rejects
      responses:
        "200":
          description: The counts.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RejectCounts"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/rejects/replay:
    post:
      operationId: replayRejects
      tags: [Rejects]
      summary: Run rejects through the current rules
      description: >-
        Each log keeps its id and receive time, and leaves the rejects if it is now indexed whole. A call works for
        about 20 seconds; if its reply has `meta.page.after`, call again with that as `cursor`. Repeating a call does
        no harm.
      x-permission: logs_replay_rejects
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReplayRequest"}
      responses:
        "200":
          description: What became of the logs.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ReplayResult"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/rejects/{reject_id}:
    parameters:
      - name: reject_id
        in: path
        required: true
        description: The log's id.
        schema: {type: string}
    get:
      operationId: getReject
      tags: [Rejects]
      summary: Read a reject
      description: With its original text.
      x-permission: logs_read_rejects
      responses:
        "200":
          description: The reject.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RejectReply"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/Errors"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

  /api/v2/logs/rejects:
    get:
      operationId: listRejects
      tags: [Rejects]
      summary: List the rejects
      description: >-
        Logs that were not indexed whole, with their original bytes; the newest received first. A page of large rejects
        may hold fewer than its limit.
      x-permission: logs_read_rejects
      parameters:
        - name: "filter[reason]"
          in: query
          description: Reasons, separated by commas. By default, all.
          schema: {type: string}
        - name: "page[limit]"
          in: query
          description: The most rejects in a page.
          schema: {type: integer, minimum: 1, maximum: 1000, default: 100}
        - name: "page[cursor]"
          in: query
          description: The `meta.page.after` of the page before.
          schema: {type: string}
      responses:
        "200":
          description: A page of rejects.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RejectPage"}
        "400": {$ref: "#/components/responses/Errors"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Errors"}
        "503": {$ref: "#/components/responses/Errors"}

components:
  securitySchemes:
    apiKey: {type: apiKey, in: header, name: DD-API-KEY}
    apiKeyInQuery: {type: apiKey, in: query, name: dd-api-key}
    apiKeyAsToken: {type: http, scheme: bearer}
    apiKeyAsPassword: {type: http, scheme: basic, description: The user name does not matter.}
    session:
      type: apiKey
      in: cookie
      name: millrace_session
      description: In place of the keys. A request other than a GET also needs the header `X-Requested-With`.
    applicationKey: {type: apiKey, in: header, name: DD-APPLICATION-KEY}

  headers:
    ETag:
      description: For `If-Match` on a later change. The tag of all the rules together is their version in quotes.
      schema: {type: string}

  parameters:
    IfMatch:
      name: If-Match
      in: header
      description: The `ETag` of what was read. If that has changed since, the reply is a 412 and nothing is saved.
      schema: {type: string}
    # The Java client has no argument for a header that is spelled in lower case. See pom.xml.
    IfMatchHeader:
      name: if-match
      in: header
      description: The `ETag` of what was read. If that has changed since, the reply is a 412 and nothing is saved.
      schema: {type: string}
    IfNoneMatch:
      name: if-none-match
      in: header
      description: With `*`, the reply is a 412 and nothing is saved if this exists already.
      schema: {type: string}
    PipelineId: {name: pipeline_id, in: path, required: true, description: The pipeline's id., schema: {type: string}}
    BackfillId: {name: backfill_id, in: path, required: true, description: The backfill's id., schema: {type: string}}
    FlowId: {name: flow_id, in: path, required: true, description: The flow's id., schema: {type: string}}
    OrganizationId: {name: public_id, in: path, required: true, description: The organization's id., schema: {type: string}}
    ApiKeyId: {name: api_key_id, in: path, required: true, description: The key's id., schema: {type: string}}
    ApplicationKeyId: {name: app_key_id, in: path, required: true, description: The key's id., schema: {type: string}}
    UserId: {name: user_id, in: path, required: true, description: The user's id., schema: {type: string}}
    RoleId: {name: role_id, in: path, required: true, description: The role's id., schema: {type: string}}
    PageSize: {name: "page[size]", in: query, description: The most items to give., schema: {type: integer, default: 100, minimum: 1, maximum: 1000}}
    PageNumber: {name: "page[number]", in: query, description: From 0., schema: {type: integer, default: 0, minimum: 0}}
    NameFilter: {name: filter, in: query, description: Text that the name must contain., schema: {type: string}}
    RequestedWith: {name: X-Requested-With, in: header, required: true, description: Any value. It shows that no other site sent the request., schema: {type: string}, example: console}
    ContentEncoding:
      name: Content-Encoding
      in: header
      description: How the body is compressed.
      schema: {type: string, enum: [identity, gzip, deflate, zstd]}
    Source: {name: ddsource, in: query, description: The source of logs that name none., schema: {type: string}}
    Service: {name: service, in: query, description: The service of logs that name none., schema: {type: string}}
    Hostname: {name: hostname, in: query, description: The host of logs that name none. Also spelled `host`., schema: {type: string}}
    StartOfLog: {name: start_of_log, in: query, description: "For text: a regular expression for the start of a log's first line. The other lines join it.", schema: {type: string}}
    JoinLines: {name: join_lines, in: query, description: "For text: false takes each line as a log, even in a stack trace.", schema: {type: boolean, default: true}}
    IgnoreDateWindow: {name: ignore_date_window, in: query, description: Index the logs however old they are., schema: {type: boolean, default: false}}
    ReadProcessed: {name: read_processed, in: query, description: "Take forwarded, archived and exported logs as they are, without preprocessing and pipelines.", schema: {type: boolean, default: false}}
    Tags: {name: ddtags, in: query, description: "Tags for every log, separated by commas.", schema: {type: string}}

  requestBodies:
    Logs:
      required: true
      description: JSON, as an array of logs or as one log; or text, with a log on each line.
      content:
        application/json:
          schema: {type: array, items: {$ref: "#/components/schemas/SubmittedLog"}}
        text/plain:
          schema: {type: string}
          example: WARN disk almost full

  responses:
    Forbidden:
      description: A key is missing or unknown, or lacks the permission.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Errors"}
          example: {errors: [Forbidden]}
    Errors:
      description: The request has faults, each named with its field (4xx), or a backend is unavailable (503).
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Errors"}
          example: {errors: ["page.limit: must be from 1 to 1000"]}
    ConfigError:
      description: The request has faults, each named with its place (4xx), or the database is unavailable (503).
      content:
        application/json:
          schema: {$ref: "#/components/schemas/ConfigError"}
          example:
            error:
              code: InvalidArgument
              message: Invalid Pipeline
              details: [{code: InvalidArgument, message: "processors[0].sources: is required"}]
    Stale:
      description: What `If-Match` names has changed since it was read.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/ConfigError"}
          example: {error: {code: PreconditionFailed, message: This has changed since it was read}}
    IntakeError:
      description: >-
        The logs were not taken: the body is malformed (400), the key is missing (401) or unknown (403), the body is too
        large (413) or in an unknown encoding (415), or the service cannot take them just now (429, 503).
      content:
        application/json:
          schema: {$ref: "#/components/schemas/IntakeErrors"}
          example: {errors: [{status: "401", title: Unauthorized, detail: API key required}]}
    OtlpStatus:
      description: A gRPC status. After 429 and 503, try again.
      content:
        application/json:
          schema: {type: object}
          example: {code: 3, message: Not an OTLP request for logs}
    IntakeV1Error:
      description: The logs were not taken. The statuses are those of `POST /api/v2/logs`, but a missing key gets a 403.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/IntakeV1Error"}
          example: {code: 403, message: Forbidden}

  schemas:
    Errors:
      type: object
      required: [errors]
      properties:
        errors: {type: array, items: {type: string}}

    ConfigError:
      type: object
      required: [error]
      properties:
        error: {$ref: "#/components/schemas/ConfigErrorDetail"}

    ConfigErrorDetail:
      type: object
      required: [code, message]
      properties:
        code: {type: string}
        message: {type: string}
        details: {type: array, items: {$ref: "#/components/schemas/ConfigErrorDetail"}}

    IntakeErrors:
      type: object
      required: [errors]
      properties:
        errors:
          type: array
          items:
            title: IntakeErrorDetail
            type: object
            properties: {status: {type: string}, title: {type: string}, detail: {type: string}}

    IntakeV1Error:
      type: object
      required: [code, message]
      properties:
        code: {type: integer}
        message: {type: string}

    Organization:
      description: "A team or customer, sealed from the others."
      type: object
      required: [public_id, name]
      properties:
        public_id: {type: string}
        name: {type: string}
        created: {type: string, format: date-time}
        is_operator: {type: boolean}

    OrganizationRequest:
      description: The name of an organization.
      type: object
      required: [name]
      properties:
        name: {type: string}
      example: {name: Shop}

    OrganizationReply:
      description: One organization.
      type: object
      required: [org]
      properties:
        org: {$ref: "#/components/schemas/Organization"}
      example: {org: {public_id: k3v9x0c2m7qa, name: Shop, created: "2027-01-02T10:05:03Z", is_operator: false}}

    OrganizationList:
      description: Every organization.
      type: object
      required: [orgs]
      properties:
        orgs: {type: array, items: {$ref: "#/components/schemas/Organization"}}
      example: {orgs: [{public_id: k3v9x0c2m7qa, name: Shop, created: "2027-01-02T10:05:03Z", is_operator: false}]}

    NewOrganization:
      description: An organization with its first admin and keys.
      type: object
      required: [org, api_key, application_key]
      properties:
        org: {$ref: "#/components/schemas/Organization"}
        api_key: {title: FirstApiKey, type: object, properties: {name: {type: string}, key: {type: string}}}
        application_key: {title: FirstApplicationKey, type: object, properties: {name: {type: string}, owner: {type: string}, hash: {type: string, description: The key itself.}}}
        user: {title: FirstAdmin, type: object, properties: {id: {type: string}, email: {type: string}, handle: {type: string}, name: {type: string}}}
      example: {org: {public_id: k3v9x0c2m7qa, name: Shop, created: "2027-01-02T10:05:03Z", is_operator: false}, api_key: {key: "00000000000000000000000000000000"}, application_key: {hash: "0000000000000000000000000000000000000000"}}

    OrganizationLimits:
      description: "What the operator has set, and all that applies."
      type: object
      properties:
        overrides: {$ref: "#/components/schemas/Limits"}
        limits: {$ref: "#/components/schemas/Limits"}
      example: {overrides: {pipelines: 200}, limits: {pipelines: 200, event_bytes: 25000}}

    IntakeRate:
      description: "In bytes after inflating, over all nodes."
      type: object
      properties:
        bytes_per_second: {type: integer, format: int64, description: Null for no limit., nullable: true}
        burst_bytes: {type: integer, format: int64, description: "By default, ten seconds' worth.", nullable: true}
      example: {bytes_per_second: 1000000, burst_bytes: 10000000}

    Related:
      description: Another item.
      type: object
      required: [id]
      properties:
        type: {type: string}
        id: {type: string}

    RelatedOne:
      description: One other item.
      type: object
      required: [data]
      properties:
        data: {$ref: "#/components/schemas/Related"}
      example: {data: {type: users, id: "5b0c7a52-8f0e-4c56-9d0b-3f6f1f6f8a11"}}

    RelatedMany:
      description: Other items.
      type: object
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Related"}}

    PageTotals:
      description: How long a whole list is.
      type: object
      properties:
        page: {title: PageTotal, type: object, properties: {total_count: {type: integer, format: int64}, total_filtered_count: {type: integer, format: int64}}}

    AccessKey:
      description: An API key or an application key.
      type: object
      properties:
        type: {type: string}
        id: {type: string}
        attributes: {$ref: "#/components/schemas/AccessKeyAttributes"}
        relationships: {title: AccessKeyRelationships, type: object, properties: {owned_by: {$ref: "#/components/schemas/RelatedOne"}}}

    AccessKeyReply:
      description: An API key or an application key.
      type: object
      required: [data]
      properties:
        data: {$ref: "#/components/schemas/AccessKey"}
      example: {data: {type: api_keys, id: c1d9e0a4-27b3-4e8a-b6f5-90a7d2c4e3b8, attributes: {name: Shippers, last4: e3b8, created_at: "2027-01-02T10:05:03Z"}}}

    AccessKeyPage:
      description: A page of a list.
      type: object
      required: [data]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/AccessKey"}}
        meta: {$ref: "#/components/schemas/PageTotals"}
      example: {data: [{type: api_keys, id: c1d9e0a4-27b3-4e8a-b6f5-90a7d2c4e3b8, attributes: {name: Shippers, last4: e3b8, created_at: "2027-01-02T10:05:03Z"}}], meta: {page: {total_count: 1, total_filtered_count: 1}}}

    AccessKeyAttributes:
      description: Only the name and the scopes can be set.
      type: object
      properties:
        name: {type: string}
        key: {type: string, description: Only in the reply that creates it.}
        last4: {type: string}
        scopes: {type: array, items: {type: string}, description: "Of an application key: names of permissions, or null for all of its owner's.", nullable: true}
        created_at: {type: string, format: date-time}
        modified_at: {type: string, format: date-time}

    ApiKeyRequest:
      description: The name of an API key.
      type: object
      required: [data]
      properties:
        data: {$ref: "#/components/schemas/AccessKey"}
      example: {data: {type: api_keys, attributes: {name: Shippers}}}

    ApplicationKeyRequest:
      description: The name and scopes of an application key.
      type: object
      required: [data]
      properties:
        data: {$ref: "#/components/schemas/AccessKey"}
      example: {data: {type: application_keys, attributes: {name: Dashboards, scopes: [logs_read_data]}}}

    User:
      description: A user of one organization.
      type: object
      properties:
        type: {type: string}
        id: {type: string}
        attributes: {$ref: "#/components/schemas/UserAttributes"}
        relationships: {title: UserRelationships, type: object, properties: {roles: {$ref: "#/components/schemas/RelatedMany"}, org: {$ref: "#/components/schemas/RelatedOne"}}}

    UserReply:
      description: A user of one organization.
      type: object
      required: [data]
      properties:
        data: {$ref: "#/components/schemas/User"}
      example: {data: {type: users, id: "5b0c7a52-8f0e-4c56-9d0b-3f6f1f6f8a11", attributes: {email: oncall@example.com, name: On call, disabled: false, status: Active}}}

    UserPage:
      description: A page of a list.
      type: object
      required: [data]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/User"}}
        meta: {$ref: "#/components/schemas/PageTotals"}
      example: {data: [{type: users, id: "5b0c7a52-8f0e-4c56-9d0b-3f6f1f6f8a11", attributes: {email: oncall@example.com, name: On call, disabled: false, status: Active}}], meta: {page: {total_count: 1, total_filtered_count: 1}}}

    UserAttributes:
      description: "Only the address, the name and `disabled` can be set."
      type: object
      properties:
        email: {type: string}
        handle: {type: string}
        name: {type: string}
        disabled: {type: boolean}
        status: {type: string, description: "Pending (no password yet), Active or Disabled."}
        created_at: {type: string, format: date-time}
        modified_at: {type: string, format: date-time}
        organization: {title: OwnOrganization, type: object, properties: {id: {type: string}, name: {type: string}, is_operator: {type: boolean}}, description: Only of the current user.}
        permissions: {type: array, items: {type: string}, description: "Only of the current user: all that the session or key may do."}
        confined: {type: object, description: "Only of the current user: the permissions that hold for some pipelines or indexes only.", additionalProperties: {$ref: "#/components/schemas/Confinement"}}

    Confinement:
      description: Where a permission holds.
      type: object
      properties:
        pipelines: {type: array, items: {type: string}, description: "Ids, or null for all.", nullable: true}
        indexes: {type: array, items: {type: string}, description: "Names, or null for all.", nullable: true}

    UserRequest:
      description: A user. `relationships.roles`, if given, lists all of the user's roles.
      type: object
      required: [data]
      properties:
        data: {$ref: "#/components/schemas/User"}
      example: {data: {type: users, attributes: {email: oncall@example.com, name: On call}}}

    SignInLinkReply:
      description: A one-time link. Put the service's address before `path`.
      type: object
      required: [data]
      properties:
        data: {title: SignInLink, type: object, properties: {type: {type: string}, id: {type: string}, attributes: {title: SignInLinkAttributes, type: object, properties: {token: {type: string}, path: {type: string}, expires_at: {type: string, format: date-time}}}}}
      example: {data: {type: sign_in_links, id: "5b0c7a52-8f0e-4c56-9d0b-3f6f1f6f8a11", attributes: {token: TOKEN, path: "/#/welcome?token=TOKEN", expires_at: "2027-01-02T10:05:03Z"}}}

    SignInRequest:
      description: Who signs in.
      type: object
      required: [email, password]
      properties:
        email: {type: string}
        password: {type: string, format: password}
        organization: {type: string, description: Its id. Needed only if an older account elsewhere has the same address.}
      example: {email: oncall@example.com, password: a long passphrase}

    RedeemRequest:
      description: The token of a sign-in link.
      type: object
      required: [token]
      properties:
        token: {type: string}
      example: {token: TOKEN}

    PasswordRequest:
      description: A new password.
      type: object
      required: [new_password]
      properties:
        current_password: {type: string, format: password, description: Not needed in a session that began with a link.}
        new_password: {type: string, format: password, description: "12 to 255 characters."}
      example: {current_password: a long passphrase, new_password: another long passphrase}

    Role:
      description: A named set of permissions.
      type: object
      properties:
        type: {type: string}
        id: {type: string}
        attributes: {$ref: "#/components/schemas/RoleAttributes"}
        relationships: {title: RoleRelationships, type: object, properties: {permissions: {$ref: "#/components/schemas/RelatedMany"}}}

    RoleReply:
      description: A named set of permissions.
      type: object
      required: [data]
      properties:
        data: {$ref: "#/components/schemas/Role"}
      example: {data: {type: roles, id: c1d9e0a4-27b3-4e8a-b6f5-90a7d2c4e3b8, attributes: {name: Support, user_count: 2, built_in: false, pipelines: null, indexes: [main]}}}

    RolePage:
      description: A page of a list.
      type: object
      required: [data]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Role"}}
        meta: {$ref: "#/components/schemas/PageTotals"}
      example: {data: [{type: roles, id: c1d9e0a4-27b3-4e8a-b6f5-90a7d2c4e3b8, attributes: {name: Support, user_count: 2, built_in: false, pipelines: null, indexes: [main]}}], meta: {page: {total_count: 1, total_filtered_count: 1}}}

    RoleAttributes:
      description: "Only the name, the pipelines and the indexes can be set."
      type: object
      properties:
        name: {type: string}
        pipelines: {type: array, items: {type: string}, description: "Ids, or null for all.", nullable: true}
        indexes: {type: array, items: {type: string}, description: "Names, or null for all.", nullable: true}
        user_count: {type: integer, format: int64}
        built_in: {type: boolean}
        created_at: {type: string, format: date-time}
        modified_at: {type: string, format: date-time}

    RoleRequest:
      description: A role. A permission is given by its id or its name.
      type: object
      required: [data]
      properties:
        data: {$ref: "#/components/schemas/Role"}
      example: {data: {type: roles, attributes: {name: Support, indexes: [main]}, relationships: {permissions: {data: [{type: permissions, id: logs_read_data}]}}}}

    PermissionRequest:
      description: "A permission, by its id or its name."
      type: object
      required: [data]
      properties:
        data: {$ref: "#/components/schemas/Related"}
      example: {data: {type: permissions, id: logs_live_tail}}

    PermissionList:
      description: Permissions.
      type: object
      required: [data]
      properties:
        data: {type: array, items: {title: Permission, type: object, properties: {type: {type: string}, id: {type: string}, attributes: {title: PermissionAttributes, type: object, properties: {name: {type: string}, description: {type: string}, restricted: {type: boolean, description: Only for the operator's organization.}, implies: {type: array, items: {type: string}}}}}}}
      example: {data: [{type: permissions, id: c1d9e0a4-27b3-4e8a-b6f5-90a7d2c4e3b8, attributes: {name: logs_live_tail, restricted: false, implies: []}}]}

    AuditPage:
      description: A page of the audit trail.
      type: object
      required: [data]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/AuditEvent"}}
        meta:
          type: object
          properties:
            page: {$ref: "#/components/schemas/NextPage"}
      example: {data: [{type: audit, id: c1d9e0a4-27b3-4e8a-b6f5-90a7d2c4e3b8, attributes: {timestamp: "2027-01-02T10:05:03Z", message: Revoked API key Shippers, attributes: {author: oncall@example.com, action: api_key.revoked, target: "5b0c7a52-8f0e-4c56-9d0b-3f6f1f6f8a11"}}}], meta: {}}

    AuditEvent:
      description: One change or sign-in.
      type: object
      properties:
        type: {type: string}
        id: {type: string}
        attributes: {title: AuditEventAttributes, type: object, properties: {timestamp: {type: string, format: date-time}, message: {type: string}, attributes: {title: AuditDetails, type: object, properties: {author: {type: string}, action: {type: string}, target: {type: string, description: "An id, or the number of a version of the rules."}}}}}

    SubmittedLog:
      type: object
      description: Any other key is an attribute.
      additionalProperties: true
      properties:
        message: {type: string, description: "Text, or a JSON object written as text."}
        ddsource: {type: string}
        ddtags: {type: string, description: Separated by commas.}
        hostname: {type: string}
        service: {type: string}
      example: {message: WARN disk almost full, service: shop, hostname: web-1, ddtags: "env:prod"}

    ProcessedLog:
      type: object
      description: A log after the rules have run. Fields that are not set are left out.
      required: [timestamp, status]
      properties:
        timestamp: {type: string, format: date-time}
        status: {type: string, enum: [emergency, alert, critical, error, warn, notice, info, debug, ok]}
        source: {type: string}
        service: {type: string}
        host: {type: string}
        trace_id: {type: string}
        span_id: {type: string}
        message: {type: string}
        tags: {type: array, items: {type: string}}
        attributes: {type: object, additionalProperties: true}
        flags: {type: array, items: {type: string}, description: "What went wrong with this log, or which limits it is over."}

    Sort: {type: string, enum: [timestamp, -timestamp], x-enum-varnames: [OLDEST_FIRST, NEWEST_FIRST], default: -timestamp}

    SearchRequest:
      type: object
      properties:
        filter: {$ref: "#/components/schemas/SearchFilter"}
        options: {$ref: "#/components/schemas/SearchOptions"}
        sort: {$ref: "#/components/schemas/Sort"}
        page:
          type: object
          properties:
            limit: {type: integer, minimum: 1, maximum: 1000, default: 10}
            cursor: {type: string, description: The `meta.page.after` of the page before. It keeps that page's time range.}
      example: {filter: {query: "service:shop @http.status_code:>=500", from: now-1h}, page: {limit: 100}}

    SearchResult:
      type: object
      required: [data, meta]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/FoundLog"}}
        meta: {$ref: "#/components/schemas/SearchMeta"}
        links:
          type: object
          description: Absent on the last page.
          properties:
            next: {type: string, description: The address of the next page.}
      example:
        data:
          - id: 5f0c2a
            type: log
            attributes:
              timestamp: "2027-01-02T10:05:03.000Z"
              status: error
              service: shop
              message: GET /cart failed
              tags: ["env:prod"]
              attributes: {http: {status_code: 503}}
              index: main
              received_at: "2027-01-02T10:05:03.412Z"
              rules_version: 4
        meta: {elapsed: 12, request_id: 0b5c1c9e-52a4-4f0e-9d57-3f1f6f1d2a77, status: done}

    Flow:
      type: object
      required: [name, nodes, edges]
      properties:
        id: {type: string, description: Set by the service.}
        name: {type: string, maxLength: 200, description: Unique in the organization.}
        description: {type: string, maxLength: 2000}
        enabled: {type: boolean, default: true}
        type: {type: string, enum: [realtime, scheduled], default: realtime}
        acknowledge_drops: {type: boolean, default: false, description: Needed unless an edge without a condition leads back to the source. It is reset while one does.}
        nodes: {type: array, maxItems: 64, items: {$ref: "#/components/schemas/FlowNode"}}
        edges: {type: array, maxItems: 128, items: {$ref: "#/components/schemas/FlowEdge"}}
        drops: {type: array, readOnly: true, items: {type: string}, description: "What the flow keeps out of its source, in sentences."}
        warnings: {type: array, readOnly: true, items: {type: string}}
        status: {$ref: "#/components/schemas/FlowRunStatus"}
      example:
        name: Errors by service
        type: realtime
        nodes:
          - {id: in, type: source, name: main, position: {x: 0, "y": 0}}
          - {id: errors, type: condition, query: "status:error"}
          - {id: out, type: stream, name: "errors-{service}"}
          - {id: back, type: stream, name: main}
        edges: [{source: in, target: errors}, {source: errors, target: out}, {source: in, target: back}]

    FlowNode:
      type: object
      description: Its type decides which of the other members it has.
      required: [id, type]
      properties:
        id: {type: string, pattern: "^[\\w-]{1,64}$"}
        type: {type: string, enum: [source, query, condition, function, stream, destination, table]}
        position:
          type: object
          description: Where an editor shows it.
          properties: {x: {type: number}, "y": {type: number}}
        stream_type: {type: string, enum: [logs, traces, metrics], description: "Of a `source` or a `stream`. Default: `logs`, which is an index."}
        name: {type: string, description: "Of a `source` or a `stream`. That of a `stream` may hold fields in braces."}
        query: {description: "Of a `condition`: a filter query. Of a `query`: a `FlowQuery`."}
        function: {type: string, description: "Of a `function`: the saved function's name."}
        destination: {type: string, description: "Of a `destination`: its id."}
        table: {type: string, description: "Of a `table`: the reference table's name."}
        mode: {type: string, enum: [append, replace], description: "Of a `table`. Default: `append`."}
        primary_key: {type: string, description: "Of a `table`: the column that rows are looked up by."}

    FlowEdge:
      type: object
      required: [source, target]
      properties:
        source: {type: string, description: A node's id.}
        target: {type: string, description: A node's id.}

    FlowList:
      type: object
      required: [flows]
      properties:
        flows: {type: array, items: {$ref: "#/components/schemas/Flow"}}
      example: {flows: [{name: Keep all, nodes: [{id: in, type: source, name: main}, {id: back, type: stream, name: main}], edges: [{source: in, target: back}]}]}

    FlowRunStatus:
      type: object
      description: A flow's counts. The list of flows has them too.
      properties:
        received: {type: integer, format: int64}
        dropped: {type: integer, format: int64, description: Those that reached no end.}
        errors: {type: integer, format: int64}
        last_error: {$ref: "#/components/schemas/FlowError"}
        nodes:
          type: object
          description: By the node's id.
          additionalProperties: {$ref: "#/components/schemas/FlowNodeStatus"}
        schedule: {$ref: "#/components/schemas/FlowSchedule"}
      example: {received: 900, dropped: 40, errors: 0, nodes: {errors: {reached: 900, stopped: 880, dropped: 40, errors: 0}}}

    FlowQuery:
      type: object
      description: What a scheduled flow reads, and when. It has either `frequency_minutes` or `cron`.
      required: [text]
      properties:
        language: {type: string, enum: [sql, promql], default: sql}
        text: {type: string}
        frequency_minutes: {type: integer, minimum: 1, maximum: 44640}
        period_minutes: {type: integer, minimum: 1, description: "A window's length, which divides the frequency and defaults to it."}
        cron: {type: string, description: "Five fields, or six with the second first."}
        timezone: {type: string, default: UTC}
        delay_minutes: {type: integer, minimum: 0, maximum: 44640, default: 0}
        step_seconds: {type: integer, minimum: 1, maximum: 86400, description: Only for PromQL.}
        not_before: {type: string, format: date-time, description: Windows that end by this time are skipped.}
        reach:
          type: object
          description: The most that the query may read. Saving sets it to the caller's. A run reads only what the author may still read.
          properties:
            indexes: {type: array, items: {type: string}, description: Absent for all.}
            reference_tables: {type: boolean}
            author:
              type: object
              description: Who last changed the flow.
              properties:
                user: {type: string}
                key: {type: string, description: "The application key's id, if they used one."}
      example: {text: "SELECT count(*) AS logs FROM logs", frequency_minutes: 5}

    FlowQueryTrial:
      type: object
      required: [query]
      properties:
        query: {$ref: "#/components/schemas/FlowQuery"}
      example: {query: {text: "SELECT count(*) AS logs FROM logs", frequency_minutes: 5}}

    FlowQueryResult:
      type: object
      required: [from, to, row_count, rows, next_runs]
      properties:
        from: {type: string, format: date-time}
        to: {type: string, format: date-time}
        row_count: {type: integer, format: int64}
        rows: {type: array, maxItems: 100, items: {type: object, additionalProperties: true}}
        next_runs: {type: array, items: {type: string, format: date-time}}
      example: {from: "2026-03-01T09:55:00.000Z", to: "2026-03-01T10:00:00.000Z", row_count: 1, rows: [{logs: 7}], next_runs: ["2026-03-01T10:05:00.000Z"]}

    FlowSchedule:
      type: object
      description: How far a scheduled flow has come.
      properties:
        done_until: {type: string, format: date-time}
        next_run: {type: string, format: date-time, description: Absent while it is paused.}
        failures: {type: integer, description: In a row.}
        last_error: {$ref: "#/components/schemas/FlowRunError"}

    FlowRunError:
      type: object
      properties:
        time: {type: string, format: date-time}
        message: {type: string}

    FlowRunList:
      type: object
      required: [runs]
      properties:
        runs:
          type: array
          items:
            type: object
            properties:
              from: {type: string, format: date-time}
              to: {type: string, format: date-time}
              started_at: {type: string, format: date-time}
              duration_ms: {type: integer, format: int64}
              status: {type: string, enum: [completed, failed]}
              rows: {type: integer, format: int64}
              retries: {type: integer}
              node: {type: string, description: The node of the service that ran it.}
              error: {type: string}
              backfill: {type: string, description: The id of the backfill that it belongs to.}
      example: {runs: [{from: "2026-03-01T09:55:00.000Z", to: "2026-03-01T10:00:00.000Z", status: completed, rows: 1, retries: 0}]}

    Backfill:
      type: object
      required: [from, to]
      properties:
        id: {type: string, readOnly: true}
        from: {type: string, format: date-time}
        to: {type: string, format: date-time}
        chunk_minutes: {type: integer, minimum: 1, maximum: 44640, description: "Without it, the flow's own windows."}
        pause_seconds: {type: integer, minimum: 0, maximum: 86400, default: 0}
        clear_first:
          type: boolean
          description: >-
            Removes this flow's rows for the range from indexes and streams, and widens a range that cuts through a window
            of counts. If it is left out, a range that has such rows is refused.
        status: {type: string, readOnly: true, enum: [running, paused, completed]}
        done_until: {type: string, readOnly: true, format: date-time}
        failures: {type: integer, readOnly: true}
        last_error: {$ref: "#/components/schemas/FlowRunError"}
      example: {from: "2026-03-01T00:00:00Z", to: "2026-03-02T00:00:00Z", chunk_minutes: 60, pause_seconds: 600}

    BackfillList:
      type: object
      required: [backfills]
      properties:
        backfills: {type: array, items: {$ref: "#/components/schemas/Backfill"}}
      example: {backfills: [{from: "2026-03-01T00:00:00Z", to: "2026-03-02T00:00:00Z", status: running}]}

    FlowNodeStatus:
      type: object
      properties:
        reached: {type: integer, format: int64}
        stopped: {type: integer, format: int64, description: Those that did not meet this condition.}
        dropped: {type: integer, format: int64, description: Those of the stopped that reached no end by another branch.}
        errors: {type: integer, format: int64}
        last_error: {$ref: "#/components/schemas/FlowError"}

    FlowError:
      type: object
      required: [node, message]
      properties:
        node: {type: string}
        message: {type: string}
        time: {type: string, format: date-time}

    FlowTrial:
      type: object
      required: [flow]
      properties:
        flow: {$ref: "#/components/schemas/Flow"}
        functions: {type: array, items: {$ref: "#/components/schemas/SavedFunction"}, description: Drafts that replace or add to the saved ones.}
        logs: {type: array, maxItems: 100, items: {type: object, additionalProperties: true}, description: As in a simulate request.}
        now: {type: string, format: date-time, description: The receive time.}
      example:
        logs: [{line: '{"level":"error","service":"shop"}'}]
        flow: {name: Keep all, nodes: [{id: in, type: source, name: main}, {id: back, type: stream, name: main}], edges: [{source: in, target: back}]}

    FlowTrialResult:
      type: object
      required: [valid, faults]
      properties:
        valid: {type: boolean}
        faults:
          type: array
          items:
            type: object
            properties:
              place: {type: string}
              message: {type: string}
              node: {type: string, description: The id of the node that the place is in.}
        flow: {$ref: "#/components/schemas/Flow"}
        logs: {type: array, items: {$ref: "#/components/schemas/FlowTrialLog"}, description: Absent if the draft cannot run.}
      example:
        valid: true
        faults: []
        logs: [{dropped: false, reached: [in, errors, back], stopped_at: [errors], errors: [], ends: [{node: back, stream_type: logs, name: main, log: {message: fine}}]}]

    FlowTrialLog:
      type: object
      properties:
        dropped: {type: boolean}
        reached: {type: array, items: {type: string}}
        stopped_at: {type: array, items: {type: string}}
        errors: {type: array, items: {$ref: "#/components/schemas/FlowError"}}
        ends:
          type: array
          items:
            type: object
            properties:
              node: {type: string}
              stream_type: {type: string}
              name: {type: string, description: "The stream's name, filled in."}
              log: {type: object, additionalProperties: true, description: The processed log as it arrives there.}

    FlowExport:
      type: object
      required: [flows]
      properties:
        format: {type: integer, default: 1}
        flows: {type: array, items: {$ref: "#/components/schemas/Flow"}}
        functions: {type: array, items: {$ref: "#/components/schemas/SavedFunction"}}
        destinations: {type: object, additionalProperties: {type: string}, description: "Names by id. An import finds a destination by its name, where the id is unknown."}
      example: {format: 1, flows: [{name: Keep all, nodes: [{id: in, type: source, name: main}, {id: back, type: stream, name: main}], edges: [{source: in, target: back}]}]}

    FlowImportReport:
      type: object
      required: [flows, functions]
      properties:
        flows:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              imported: {type: boolean}
              faults: {type: array, items: {type: string}, description: Why it was not imported.}
              notes: {type: array, items: {type: string}, description: Where it differs from the original.}
              flow: {type: object, additionalProperties: true, description: "The flow, as far as it could be read."}
        functions: {type: array, items: {type: string}, description: The names of those that were created.}
      example: {flows: [{name: Scrub, imported: false, faults: ["nodes[1]: VRL cannot be converted"], notes: [], flow: {name: Scrub}}], functions: []}

    SavedFunction:
      type: object
      required: [name, processors]
      properties:
        name: {type: string, pattern: "^[A-Za-z_][\\w-]{0,63}$"}
        description: {type: string, maxLength: 2000}
        processors: {type: array, minItems: 1, items: {$ref: "#/components/schemas/Processor"}}
        used_by: {type: array, readOnly: true, items: {type: string}, description: "In the list: the ids of the flows that apply it."}
      example: {name: drop-cookie, processors: [{type: exclude-attribute, is_enabled: true, attribute_to_exclude: http.cookie}]}

    SavedFunctionList:
      type: object
      required: [functions]
      properties:
        functions: {type: array, items: {$ref: "#/components/schemas/SavedFunction"}}
      example: {functions: [{name: drop-cookie, processors: [{type: exclude-attribute, is_enabled: true, attribute_to_exclude: http.cookie}]}]}

    StreamList:
      type: object
      required: [streams]
      properties:
        streams:
          type: array
          items:
            type: object
            properties:
              stream_type: {type: string, enum: [logs, traces, metrics]}
              name: {type: string}
              declared: {type: boolean, description: Whether the rules have or had an index of this name.}
              retention_days: {type: integer}
              flow: {type: string, description: The id of its real-time flow.}
      example: {streams: [{stream_type: traces, name: shop, declared: false, retention_days: 15}]}

    StreamRetention:
      type: object
      properties:
        logs: {type: integer, minimum: 1, maximum: 3660, description: For the indexes that templates have named.}
        traces: {type: integer, minimum: 1, maximum: 3660}
        metrics: {type: integer, minimum: 1, maximum: 3660}
      example: {logs: 15, traces: 7, metrics: 90}

    Facet:
      type: object
      required: [path]
      properties:
        id: {type: string, readOnly: true, description: "The path, with what a URL cannot hold spelled as `~XX`."}
        path: {type: string, maxLength: 200, description: The dotted path of an attribute.}
        type: {type: string, enum: [string, integer, double], default: string, description: A facet of numbers is a measure.}
        name: {type: string, maxLength: 200, description: "A label. Default: the path."}
        group: {type: string, maxLength: 200, description: The heading under which it is listed.}
        unit: {type: string, maxLength: 200, description: "What the numbers count. A unit of time or size, such as millisecond or byte, lets queries use units."}
      example: {path: cart.total, type: double, name: Cart total, group: Shop, unit: euro}

    LostFlexFile:
      type: object
      required: [name]
      properties:
        name: {type: string, description: As the error gives it.}
        logs: {type: integer, format: int64, readOnly: true}
        from: {type: string, format: date-time, readOnly: true, description: The date of its oldest log.}
        to: {type: string, format: date-time, readOnly: true, description: The date of its newest log.}
      example: {name: org=k3x9q0a7c2/index=main/day=2027-01-02/58e1c0b9.parquet}

    Shards:
      type: object
      properties:
        planned: {type: integer, format: int64, description: "The organization's shards once every retention is reached."}
        warning: {type: string, description: "Present from four fifths of the cluster's limit."}
        cluster:
          type: object
          description: Only for callers with org_management.
          required: [open, planned, limit]
          properties:
            open: {type: integer, format: int64}
            planned: {type: integer, format: int64}
            limit: {type: integer, format: int64}
      example: {planned: 62, cluster: {open: 40, planned: 186, limit: 2000}}

    FaultyFilterList:
      type: object
      required: [filters]
      properties:
        filters:
          type: array
          items:
            type: object
            required: [part, name, place, query, reason]
            properties:
              part: {type: string, description: "One of pipelines, indexes, metrics, destinations and flows."}
              name: {type: string, description: "That of the pipeline, index, metric, destination, flow or function."}
              place: {type: string, description: "Where the filter is in the pipeline, or in the part."}
              query: {type: string}
              reason: {type: string}
      example:
        filters:
          - part: pipelines
            name: Shop
            place: filter.query
            query: "@total:>1,000"
            reason: "At position 9: '1,000' is not a number; write digits only, as in 1000 or 1.5"

    FacetList:
      type: object
      required: [facets]
      properties:
        facets: {type: array, items: {$ref: "#/components/schemas/Facet"}}
      example: {facets: [{path: cart.total, type: double, name: Cart total, group: Shop, unit: euro}]}

    SqlRequest:
      type: object
      required: [sql]
      properties:
        sql: {type: string}
        from: {type: string, default: now-15m, description: "ISO 8601, an epoch time, how long ago (15m) or date math."}
        to: {type: string, default: now, description: Included.}
      example: {sql: "SELECT service, count(*) AS logs FROM logs GROUP BY service", from: now-1h}

    SqlResult:
      type: object
      required: [columns, rows]
      properties:
        columns:
          type: array
          items: {$ref: "#/components/schemas/SqlColumn"}
        rows:
          type: array
          items: {type: object, additionalProperties: true}
      example:
        columns: [{name: service, type: VARCHAR}, {name: logs, type: BIGINT}]
        rows: [{service: shop, logs: 42}]

    SqlColumn:
      type: object
      required: [name, type]
      properties:
        name: {type: string}
        type: {type: string, description: As DuckDB spells it.}

    AggregateRequest:
      type: object
      properties:
        filter: {$ref: "#/components/schemas/SearchFilter"}
        options: {$ref: "#/components/schemas/SearchOptions"}
        compute: {type: array, maxItems: 10, items: {$ref: "#/components/schemas/AggregateCompute"}, description: "Default: a count."}
        group_by: {type: array, maxItems: 4, items: {$ref: "#/components/schemas/AggregateGroup"}}
      example:
        filter: {query: "service:shop", from: now-1h}
        compute: [{aggregation: pc95, metric: "@duration"}]
        group_by: [{facet: "@http.status_code"}]

    AggregateFunction: {type: string, enum: [count, cardinality, sum, min, max, avg, median, pc75, pc90, pc95, pc98, pc99]}

    AggregateCompute:
      type: object
      required: [aggregation]
      properties:
        aggregation: {$ref: "#/components/schemas/AggregateFunction"}
        metric: {type: string, description: "What to aggregate, such as `@duration`. A count needs none."}
        type: {type: string, enum: [total, timeseries], default: total}
        interval: {type: string, description: "Of a time series, such as `5m`. Default: one that gives up to 150 points."}

    AggregateGroup:
      type: object
      required: [facet]
      properties:
        facet: {type: string, description: "A facet after an `@`, `status`, `service`, `host`, `source`, `tags`, or a tag's key."}
        limit: {type: integer, minimum: 1, maximum: 10000, default: 10}
        missing: {description: "Text or a number: the value of one more group, of the logs that have none."}
        total: {description: "Text or a number: the value of one more group, of all logs. `true` stands for `__TOTAL__`."}
        histogram:
          title: AggregateHistogram
          type: object
          required: [interval, min, max]
          properties:
            interval: {type: number, format: double}
            min: {type: number, format: double}
            max: {type: number, format: double}
        sort:
          title: AggregateSort
          type: object
          description: Without it, the largest groups come first.
          properties:
            type: {type: string, enum: [alphabetical, measure], default: alphabetical}
            order: {type: string, enum: [asc, desc]}
            aggregation: {$ref: "#/components/schemas/AggregateFunction"}
            metric: {type: string}

    AggregateResult:
      type: object
      required: [data, meta]
      properties:
        data:
          title: AggregateData
          type: object
          required: [buckets]
          properties:
            buckets: {type: array, items: {$ref: "#/components/schemas/AggregateBucket"}}
        meta: {$ref: "#/components/schemas/SearchMeta"}
      example:
        data: {buckets: [{by: {service: shop}, computes: {c0: 42}}]}
        meta: {elapsed: 12, request_id: 0b5c1c9e-52a4-4f0e-9d57-3f1f6f1d2a77, status: done}

    AggregateBucket:
      type: object
      required: [by, computes]
      properties:
        by: {type: object, additionalProperties: true, description: The value of each `group_by` facet.}
        computes:
          type: object
          additionalProperties: true
          description: "`c0`, `c1` and so on: a number, or a list of `time` and `value`. Absent where no log has the metric."

    SearchFilter:
      type: object
      properties:
        query: {type: string, default: "*", description: A query in the search syntax.}
        from: {type: string, default: now-15m, description: "ISO 8601, an epoch time, how long ago (15m) or date math."}
        to: {type: string, default: now, description: Like `from`. Both ends are included.}
        indexes: {type: array, maxItems: 30, items: {type: string}, default: ["*"]}
        storage_tier: {type: string, enum: [indexes, flex], description: "The only tier to read. By default, both are."}

    SearchOptions:
      type: object
      properties:
        timezone: {type: string, default: UTC, description: "For dates without a zone, and for rounding."}
        timeOffset: {type: integer, format: int64, description: "Seconds east of UTC, in place of a time zone."}

    SearchMeta:
      type: object
      required: [elapsed, request_id, status]
      properties:
        page: {$ref: "#/components/schemas/NextPage"}
        elapsed: {type: integer, format: int64, description: Milliseconds.}
        request_id: {type: string}
        status: {type: string, enum: [done, timeout], description: "After a `timeout` the page is short, and the next one goes on from it."}
        warnings:
          type: array
          items:
            title: Warning
            type: object
            properties: {code: {type: string}, title: {type: string}, detail: {type: string}}

    FoundLog:
      type: object
      required: [id, type, attributes]
      properties:
        id: {type: string}
        type: {type: string, enum: [log]}
        attributes: {$ref: "#/components/schemas/IndexedLog"}

    IndexedLog:
      description: The source is among the tags too, as `source:name`.
      allOf:
        - $ref: "#/components/schemas/ProcessedLog"
        - type: object
          required: [index, received_at, rules_version]
          properties:
            index: {type: string}
            received_at: {type: string, format: date-time}
            rules_version: {type: integer, format: int64, description: The version of the rules that processed the log.}

    Index:
      type: object
      required: [filter]
      properties:
        name:
          type: string
          pattern: "^[a-z][a-z0-9-]{0,79}$"
          description: Required on creation; ignored on replacement.
        filter: {$ref: "#/components/schemas/Filter"}
        exclusion_filters: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/Exclusion"}}
        num_retention_days: {type: integer, minimum: 0, maximum: 3660, description: "The days in OpenSearch; 15 by default. With 0, logs go straight to the Flex tier."}
        num_flex_logs_retention_days: {type: integer, description: "The days in all. If they are more, logs spend the rest in the Flex tier."}
        daily_limit: {type: integer, format: int64, minimum: 0, description: "Logs a day, rejects included, after exclusion."}
        disable_daily_limit: {type: boolean, writeOnly: true, description: Removes the daily limit.}
        daily_limit_reset:
          type: object
          properties:
            reset_time: {type: string, default: "14:00"}
            reset_utc_offset: {type: string, default: "+00:00"}
        daily_limit_warning_threshold_percentage: {type: number, minimum: 50, maximum: 99.99, description: "From this share of the limit on, usage, health and the console warn. An explicit `null` removes it."}
        is_rate_limited: {type: boolean, readOnly: true, description: Whether today's limit is used up.}
        tags: {type: array, items: {type: string}}
      example:
        name: audit
        filter: {query: "source:audit"}
        num_retention_days: 90
        exclusion_filters: [{name: Most debug logs, is_enabled: true, filter: {query: "status:debug", sample_rate: 0.9}}]

    Exclusion:
      type: object
      required: [name, filter]
      properties:
        name: {type: string}
        is_enabled: {type: boolean, default: false}
        filter:
          type: object
          required: [sample_rate]
          properties:
            query: {type: string, default: "*"}
            sample_rate: {type: number, format: double, minimum: 0, maximum: 1, description: The share that is dropped.}
            sample_attribute: {type: string, description: Logs that share its value share their fate.}

    IndexList:
      type: object
      required: [indexes]
      properties:
        indexes: {type: array, items: {$ref: "#/components/schemas/Index"}}

    IndexOrder:
      type: object
      required: [index_names]
      properties:
        index_names: {type: array, items: {type: string}}
      example: {index_names: [audit, main]}

    FlowFiles:
      type: object
      example:
        time: "2027-01-02T10:05:03Z"
        refusal: []
        flows:
          - name: access
            definition: {source: {http: {}}, sink: [{stdout: {}}]}
            problems: []
            plugins: [{role: sink, name: stdout, id: stdout, routes: [], counts: {recordsIn: 3}}]
      required: [time, refusal, flows]
      properties:
        time: {type: string, format: date-time, description: When the counts were read.}
        refusal: {type: array, items: {type: string}, description: Why the files on disk are not the ones that run.}
        flows:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              organization: {type: string, nullable: true, description: "Its binding, as the operator wrote it."}
              definition: {type: object, additionalProperties: true}
              problems: {type: array, items: {type: string}, description: Why it is not moving.}
              plugins:
                type: array
                description: In the order that events pass them. A flow that another feeds has no source.
                items:
                  type: object
                  properties:
                    role: {type: string, enum: [source, buffer, processor, sink]}
                    name: {type: string}
                    id: {type: string}
                    target: {type: string, nullable: true, description: The flow that a connector feeds.}
                    routes: {type: array, items: {type: string}, description: Those that a sink takes; none for all.}
                    counts: {type: object, additionalProperties: {type: integer}}
    TraceNotes:
      type: object
      properties:
        warnings: {type: array, items: {type: string}, description: What the answer leaves out.}
    ServiceMap:
      type: object
      example:
        data:
          services: [{name: cart, requests: 4, errors: 1, mean_duration_ns: 150000000}, {name: stock}]
          calls: [{source: cart, target: stock}]
        meta: {warnings: []}
      required: [data, meta]
      properties:
        data:
          type: object
          properties:
            services:
              type: array
              items:
                type: object
                properties:
                  name: {type: string}
                  requests: {type: integer}
                  errors: {type: integer, description: The requests whose span has the status ERROR.}
                  mean_duration_ns: {type: integer}
            calls:
              type: array
              items:
                type: object
                properties:
                  source: {type: string}
                  target: {type: string}
                  requests: {type: integer}
                  errors: {type: integer}
                  mean_duration_ns: {type: integer}
        meta: {$ref: "#/components/schemas/TraceNotes"}
    Spans:
      type: object
      example:
        data:
          - trace_id: 5b8efff798038103d269b633813fc60c
            span_id: eee19b7ec3c1b174
            parent_span_id: ""
            service: cart
            name: GET /cart
            kind: SPAN_KIND_SERVER
            start: "2027-01-02T10:05:03.120Z"
            duration_ns: 150000000
            failed: false
        meta: {warnings: []}
      required: [data, meta]
      properties:
        data:
          type: array
          items:
            type: object
            properties:
              trace_id: {type: string}
              span_id: {type: string}
              parent_span_id: {type: string, description: Empty for a root.}
              service: {type: string, nullable: true}
              name: {type: string}
              kind: {type: string}
              start: {type: string, format: date-time}
              duration_ns: {type: integer}
              failed: {type: boolean}
              offset_ns: {type: integer, description: Since the start of the trace's earliest span.}
              status_message: {type: string}
              attributes: {type: object, additionalProperties: true}
              resource: {type: object, additionalProperties: true}
              events:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: string}
                    time: {type: string}
                    attributes: {type: object, additionalProperties: true}
        meta: {$ref: "#/components/schemas/TraceNotes"}
    UsageReply:
      type: object
      required: [data]
      properties:
        data:
          type: object
          required: [step_minutes, points, indexes, lag_records, endangered_records, lost, quotas]
          properties:
            step_minutes: {type: integer}
            points: {type: array, items: {$ref: "#/components/schemas/UsagePoint"}}
            indexes:
              type: object
              additionalProperties: {type: object, additionalProperties: {type: integer, format: int64}}
              description: The whole range, by index and fate.
            lag_records: {type: integer, format: int64, description: Kafka records that are unread now.}
            endangered_records: {type: integer, format: int64, description: "Unread records that Kafka will soon delete, or just has."}
            lost:
              type: array
              items: {$ref: "#/components/schemas/UsageLoss"}
              description: What Kafka deleted unread in the last 7 days, whatever the range. The latest is first.
            quotas: {type: array, items: {$ref: "#/components/schemas/UsageQuota"}, description: Each index that has a daily limit.}
      example:
        data:
          step_minutes: 1
          points: [{time: "2027-01-02T10:05:00.000Z", logs: {indexed: 940, over_quota: 3}, longest_delay_ms: 180}]
          indexes: {main: {indexed: 940, over_quota: 3}}
          lag_records: 0
          endangered_records: 0
          lost:
            - topic: millrace.intake.k3x9q2
              kind: intake
              cause: records_deleted
              found_at: "2027-01-02T09:12:40.000Z"
              records: {count: 32, accuracy: exact}
              logs: {count: 32000, accuracy: estimated}
          quotas: [{index: main, state: reached, used: 940, limit: 940, warns_at: 752, resets_at: "2027-01-02T14:00:00.000Z"}]

    UsageLoss:
      type: object
      required: [topic, kind, cause, found_at, records]
      description: A flow's topic has no `logs`, since its records hold any number of events.
      properties:
        topic: {type: string}
        kind: {type: string, enum: [intake, outside, destination, flow]}
        cause: {type: string, enum: [records_deleted, topic_deleted]}
        found_at: {type: string, format: date-time, description: When the last of them were found to be gone.}
        records: {$ref: "#/components/schemas/UsageAmount"}
        logs: {$ref: "#/components/schemas/UsageAmount"}

    UsageAmount:
      type: object
      required: [count, accuracy]
      properties:
        count: {type: integer, format: int64}
        accuracy: {type: string, enum: [exact, at_least, at_most, estimated]}

    UsageQuota:
      type: object
      required: [index, state, used, limit, resets_at]
      properties:
        index: {type: string}
        state: {type: string, enum: [ok, warning, reached]}
        used: {type: integer, format: int64}
        limit: {type: integer, format: int64}
        warns_at: {type: integer, format: int64, description: The use from which the state is `warning`.}
        resets_at: {type: string, format: date-time}

    UsagePoint:
      type: object
      required: [time, logs, longest_delay_ms]
      properties:
        time: {type: string, format: date-time}
        logs:
          type: object
          additionalProperties: {type: integer, format: int64}
          description: >-
            By fate, which is `indexed`, `rejected`, `no_index`, `exclusion_filter`, `over_quota`, `dropped_by_flow` or
            `forwarded_only`. `brought_back` is negative: those logs have a new fate, and still count under the rule that kept
            them out, because it is not known which that was. The sum is the logs received.
        longest_delay_ms: {type: integer, format: int64, description: From receipt until a log was stored.}

    LogMetricEnvelope:
      type: object
      example:
        data:
          id: web.requests
          type: logs_metrics
          attributes:
            compute: {aggregation_type: count}
            filter: {query: "source:nginx"}
            group_by: [{path: "@http.status_code", tag_name: code}]
      required: [data]
      properties:
        data: {$ref: "#/components/schemas/LogMetric"}
    LogMetricList:
      type: object
      required: [data]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/LogMetric"}}
    LogMetric:
      type: object
      example:
        id: web.requests
        type: logs_metrics
        attributes:
          compute: {aggregation_type: count}
          filter: {query: "source:nginx"}
          group_by: [{path: "@http.status_code", tag_name: code}]
      required: [type, attributes]
      properties:
        id: {type: string, description: The metric's name. Required on creation., example: web.requests}
        type: {type: string, enum: [logs_metrics]}
        attributes:
          type: object
          properties:
            compute:
              type: object
              description: Required on creation, with its `aggregation_type`.
              properties:
                aggregation_type: {type: string, enum: [count, distribution]}
                path: {type: string, description: What a distribution measures., example: "@duration"}
                include_percentiles: {type: boolean, description: Whether a distribution has buckets.}
                buckets: {type: array, description: "The buckets' upper bounds, ascending.", maxItems: 64, items: {type: number}}
            filter:
              type: object
              properties:
                query: {type: string, default: "*"}
            group_by:
              type: array
              maxItems: 10
              items:
                type: object
                required: [path]
                properties:
                  path: {type: string, example: "@http.status_code"}
                  tag_name: {type: string, description: By default the path without its `@`.}
    DestinationEnvelope:
      type: object
      example:
        data:
          type: custom_destination
          attributes:
            name: Security
            query: "source:sshd"
            enabled: false
            forwarder_destination:
              type: http
              endpoint: https://logs.example.com/in
              auth: {type: basic, username: millrace, password: change-me}
      required: [data]
      properties:
        data: {$ref: "#/components/schemas/Destination"}
    DestinationList:
      type: object
      required: [data]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Destination"}}
    Destination:
      type: object
      example:
        id: 3f6c1a52-8d0e-4b7a-9c21-5e4d7b90a1c3
        type: custom_destination
        attributes:
          name: Security
          query: "source:sshd"
          enabled: false
          forwarder_destination:
            type: http
            endpoint: https://logs.example.com/in
            auth: {type: basic}
      required: [type, attributes]
      properties:
        id: {type: string}
        type: {type: string, enum: [custom_destination]}
        meta:
          type: object
          description: Only in replies, for a destination that has secrets.
          properties:
            revision: {type: string, description: "Changes with every edit, also of a secret alone."}
        attributes:
          type: object
          description: A new destination needs `name` and `forwarder_destination`.
          properties:
            name: {type: string}
            query: {type: string}
            enabled: {type: boolean, description: True for a new destination.}
            forward_tags: {type: boolean, description: True for a new destination.}
            forward_tags_restriction_list: {type: array, description: Tag keys. An empty list restricts nothing., items: {type: string}}
            forward_tags_restriction_list_type: {type: string, enum: [ALLOW_LIST, BLOCK_LIST]}
            forwarder_destination: {$ref: "#/components/schemas/ForwarderDestination"}
    ForwarderDestination:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [http, elasticsearch, splunk_hec, kafka]}
        endpoint: {type: string, description: "An HTTPS address, for all but `kafka`. Callers who may not change destinations get `***` for the parts that may be tokens."}
        auth:
          type: object
          description: Required for `http` and `elasticsearch`, and optional for `kafka`.
          properties:
            type: {type: string, description: For `http`., enum: [basic, custom_header]}
            mechanism: {type: string, description: For `kafka`., enum: [PLAIN, SCRAM-SHA-256, SCRAM-SHA-512]}
            username: {type: string, writeOnly: true}
            password: {type: string, writeOnly: true}
            header_name: {type: string}
            header_value: {type: string, writeOnly: true}
        index_name: {type: string, description: For `elasticsearch`.}
        index_rotation: {type: string, description: "For `elasticsearch`: `yyyy-MM-dd-HH`, `yyyy-MM-dd`, `yyyy-'W'ww` or `yyyy-MM`."}
        access_token: {type: string, description: For `splunk_hec`., writeOnly: true}
        sourcetype: {type: string, description: "For `splunk_hec`; `_json` if absent."}
        bootstrap_servers: {type: array, description: For `kafka`., items: {type: string, example: "kafka.example.com:9093"}}
        topic: {type: string, description: For `kafka`.}
        tls: {type: boolean, description: For `kafka`; true if absent.}
        ca_certificate: {type: string, description: "For `kafka`: PEM certificates to trust instead of the JVM's."}
    Archive:
      type: object
      required: [type, attributes]
      properties:
        id: {type: string}
        type: {type: string, enum: [archives]}
        attributes:
          title: ArchiveAttributes
          type: object
          required: [name, query, destination]
          properties:
            name: {type: string}
            query: {type: string, description: Empty for every log.}
            destination: {$ref: "#/components/schemas/ArchiveDestination"}
            include_tags: {type: boolean, default: false}
            compression_method: {type: string, enum: [GZIP, ZSTD], default: GZIP}
            rehydration_tags: {type: array, items: {type: string}, description: Added to each restored log.}
            rehydration_max_scan_size_in_gb: {type: integer, format: int64, nullable: true, description: A restore whose files are larger fails before it reads any.}
            readers: {type: array, items: {type: string}, description: The ids of the roles that may restore from it. Empty for any.}
            state: {type: string, enum: [UNKNOWN, WORKING, FAILING], description: How the last upload went. It is ignored in a request.}
    ArchiveDestination:
      type: object
      required: [type, bucket, integration]
      properties:
        type: {type: string, enum: [s3]}
        bucket: {type: string}
        path: {type: string}
        endpoint: {type: string, description: Of a store that is not Amazon's.}
        region: {type: string}
        storage_class: {type: string, enum: [STANDARD, STANDARD_IA, ONEZONE_IA, INTELLIGENT_TIERING, GLACIER_IR], default: STANDARD}
        encryption:
          title: ArchiveEncryption
          type: object
          properties:
            type: {type: string, enum: [NO_OVERRIDE, SSE_S3, SSE_KMS]}
            key: {type: string, description: The KMS key.}
        integration:
          title: ArchiveIntegration
          description: An access key, or a role if the operator allows roles.
          type: object
          properties:
            access_key_id: {type: string}
            secret_access_key: {type: string, description: It is never shown again.}
            account_id: {type: string}
            role_name: {type: string}
    ArchiveEnvelope:
      type: object
      required: [data]
      properties:
        data: {$ref: "#/components/schemas/Archive"}
      example:
        data:
          type: archives
          attributes:
            name: Billing
            query: "source:billing"
            destination:
              type: s3
              bucket: example-logs
              path: billing
              endpoint: https://s3.example.com
              integration: {access_key_id: example-key, secret_access_key: change-me}
            include_tags: true
    ArchiveList:
      type: object
      required: [data]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Archive"}}
      example: {data: []}
    ArchiveStatus:
      type: object
      required: [data]
      properties:
        data:
          title: ArchiveStatusData
          type: object
          properties:
            id: {type: string}
            type: {type: string}
            attributes:
              title: ArchiveStatusAttributes
              type: object
              required: [state, archived, backlog, backlog_expiring]
              properties:
                state: {type: string, enum: [UNKNOWN, WORKING, FAILING]}
                archived: {type: integer, format: int64, description: "Logs that were uploaded, repeats included."}
                backlog: {type: integer, format: int64, description: Logs that are not in the bucket yet.}
                backlog_expiring: {type: integer, format: int64, description: Those that Kafka will soon delete.}
                last_written_at: {type: string, format: date-time}
                last_error: {title: ArchiveError, type: object, properties: {message: {type: string}, time: {type: string, format: date-time}}}
      example:
        data:
          id: 9d41c07be2a64f0c8b35e7a1
          type: archive_status
          attributes: {state: WORKING, archived: 58000, backlog: 1200, backlog_expiring: 0, last_written_at: "2027-01-02T10:05:03.000Z"}
    ArchiveReader:
      type: object
      required: [data]
      properties:
        data: {title: ArchiveReaderRole, type: object, required: [id], properties: {type: {type: string, enum: [roles]}, id: {type: string}}}
      example: {data: {type: roles, id: 7c1e9a40-52b3-4d8f-a6c2-0b9f3e5d7a18}}
    ArchiveReaders:
      type: object
      required: [data]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Role"}}
      example: {data: [{type: roles, id: 7c1e9a40-52b3-4d8f-a6c2-0b9f3e5d7a18, attributes: {name: Auditors}}]}
    ArchiveOrder:
      type: object
      required: [data]
      properties:
        data:
          title: ArchiveOrderData
          type: object
          required: [type, attributes]
          properties:
            type: {type: string, enum: [archive_order]}
            attributes: {title: ArchiveOrderAttributes, type: object, properties: {archive_ids: {type: array, items: {type: string}}}}
      example: {data: {type: archive_order, attributes: {archive_ids: [9d41c07be2a64f0c8b35e7a1]}}}
    RestoreRequest:
      type: object
      required: [archive_id, index, from, to]
      properties:
        archive_id: {type: string}
        index: {type: string, description: The name of the index that takes the logs.}
        query: {type: string, description: All logs by default.}
        from: {type: string, description: "The earliest date of a log: ISO 8601, an epoch time, how long ago (15m) or date math."}
        to: {type: string, description: The latest.}
      example: {archive_id: 9d41c07be2a64f0c8b35e7a1, index: main, query: "service:shop", from: now-30d, to: now-29d}
    Restore:
      type: object
      required: [id, type, attributes]
      properties:
        id: {type: string}
        type: {type: string, enum: [restore]}
        attributes:
          title: RestoreAttributes
          type: object
          required: [status, archive_id, index, query, from, to, author, created_at, updated_at, progress, files, files_read, bytes, scanned, restored, already_present, rejected, unreadable, warnings]
          properties:
            status: {type: string, enum: [queued, running, retrying, cancelling, cancelled, done, incomplete, failed]}
            archive_id: {type: string}
            index: {type: string}
            query: {type: string}
            from: {type: string, format: date-time}
            to: {type: string, format: date-time}
            author: {type: string}
            created_at: {type: string, format: date-time}
            updated_at: {type: string, format: date-time}
            progress: {type: number, format: double, minimum: 0, maximum: 1, description: The share of `bytes` that is read.}
            files: {type: integer, format: int64, description: Those that may hold logs of the range.}
            files_read: {type: integer, format: int64}
            bytes: {type: integer, format: int64, description: "The size of the files, compressed."}
            scanned: {type: integer, format: int64, description: Logs of the range that were read.}
            restored: {type: integer, format: int64}
            already_present: {type: integer, format: int64, description: "Selected logs that the index had already, or that the archive has twice."}
            rejected: {type: integer, format: int64}
            unreadable:
              type: array
              items:
                title: UnreadableFile
                type: object
                properties:
                  file: {type: string}
                  reason: {type: string}
                  lines: {type: integer, format: int64, description: How many lines are no logs. It is 0 if the fault is the whole file's.}
            warnings: {type: array, items: {type: string}, description: Such as why it failed.}
    RestoreReply:
      type: object
      required: [data]
      properties:
        data: {$ref: "#/components/schemas/Restore"}
      example:
        data:
          id: 2e8a6f14-7b09-4c53-9d2e-61f0c4b8a357
          type: restore
          attributes:
            {status: running, archive_id: 9d41c07be2a64f0c8b35e7a1, index: main, query: "service:shop",
             from: "2026-12-03T10:05:04.000Z", to: "2026-12-04T10:05:04.000Z", author: Deploy key,
             created_at: "2027-01-02T10:05:04.000Z", updated_at: "2027-01-02T10:05:09.000Z", progress: 0.25, files: 48,
             files_read: 12, bytes: 96000000, scanned: 400000, restored: 900, already_present: 0, rejected: 0,
             unreadable: [], warnings: []}
    RestoreList:
      type: object
      required: [data]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Restore"}}
      example: {data: []}
    DestinationStatus:
      type: object
      example:
        data:
          id: 3f6c1a52-8d0e-4b7a-9c21-5e4d7b90a1c3
          type: custom_destination_status
          attributes:
            backlog: 1200
            backlog_expiring: 0
            delivered: 58000
            refused: 1
            last_error: {message: HTTP 503, time: "2027-01-02T10:05:03Z"}
      required: [data]
      properties:
        data:
          type: object
          properties:
            id: {type: string}
            type: {type: string, enum: [custom_destination_status]}
            attributes:
              type: object
              required: [backlog, backlog_expiring, delivered, refused]
              properties:
                backlog: {type: integer, format: int64, description: Logs that wait for the destination.}
                backlog_expiring: {type: integer, format: int64, description: Those in the last fifth of Kafka's retention.}
                delivered: {type: integer, format: int64}
                refused: {type: integer, format: int64, description: Logs that the destination refused for good.}
                last_delivered_at: {type: string, format: date-time}
                last_error:
                  type: object
                  description: Stays after the destination has recovered.
                  properties:
                    message: {type: string}
                    time: {type: string, format: date-time}
    RefusedLogList:
      type: object
      example:
        data:
          - id: q0Zt3n1WRkKx0c8vYb2mTgAAAAAAAAAAAAcAAAAA
            type: refused_log
            attributes: {time: "2027-01-02T10:05:03Z", reason: HTTP 400, log: '{"message":"…"}'}
      required: [data]
      properties:
        data:
          type: array
          items:
            type: object
            properties:
              id: {type: string, description: The log's id.}
              type: {type: string, enum: [refused_log]}
              attributes:
                type: object
                properties:
                  time: {type: string, format: date-time}
                  reason: {type: string}
                  log: {type: string, description: "The JSON that was sent, up to 64 KB of it."}
    Masking:
      type: object
      properties:
        rules: {type: array, maxItems: 50, items: {$ref: "#/components/schemas/MaskingRule"}}
      example: {rules: [{type: card_number}, {type: email, action: hash}, {type: attribute, attributes: [password]}]}

    MaskingRule:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [card_number, email, token, pattern, attribute]}
        name: {type: string}
        is_enabled: {type: boolean, default: true}
        pattern: {type: string, description: "A regex, for the type `pattern`."}
        attributes:
          type: array
          maxItems: 100
          items: {type: string, maxLength: 100}
          description: >-
            For the type `attribute`, names such as `password` or `card.cvv`. They match at any depth, in any letter case
            and in tags. A `*` can start or end a name.
        action: {type: string, enum: [replace, hash], default: replace}
        replacement: {type: string, maxLength: 100, description: "`[masked]` by default."}

    RuleVersion:
      type: object
      required: [version, author, created_at, summary]
      properties:
        version: {type: integer, format: int64, description: The `rules_version` of the logs that it processed.}
        author: {type: string}
        created_at: {type: string, format: date-time}
        summary: {type: string}
      example: {version: 4, author: Deployment, created_at: "2027-01-02T10:05:03.412Z", summary: Changed pipeline Shop}

    RuleVersionPage:
      type: object
      required: [data, meta]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/RuleVersion"}}
        meta:
          type: object
          properties:
            page: {$ref: "#/components/schemas/NextPage"}
      example:
        data: [{version: 4, author: Deployment, created_at: "2027-01-02T10:05:03.412Z", summary: Changed pipeline Shop}]
        meta: {page: {after: "4"}}

    RuleVersionDetail:
      type: object
      required: [data, compared_to, difference, pipelines, settings]
      properties:
        data: {$ref: "#/components/schemas/RuleVersion"}
        compared_to: {type: integer, format: int64}
        difference: {$ref: "#/components/schemas/RulesDifference"}
        pipelines: {type: array, items: {$ref: "#/components/schemas/Pipeline"}, description: As they were in this version.}
        settings: {type: object, additionalProperties: {}, description: "Likewise, by name."}
      example:
        data: {version: 1, author: Deployment, created_at: "2027-01-02T10:05:03.412Z", summary: Changed the time zones}
        compared_to: 0
        difference:
          pipelines: []
          settings: [{name: time_zones, changes: [{place: default, action: changed, before: UTC, after: Europe/Paris}]}]
        pipelines: []
        settings: {time_zones: {default: Europe/Paris, sources: {}}}

    RulesDifference:
      type: object
      required: [pipelines, settings]
      properties:
        pipelines:
          type: array
          items:
            title: PipelineDifference
            type: object
            required: [id, name, action, changes]
            properties:
              id: {type: string}
              name: {type: string}
              action: {type: string, enum: [created, changed, deleted]}
              changes: {type: array, items: {$ref: "#/components/schemas/ValueChange"}}
        order:
          title: OrderDifference
          type: object
          description: Absent unless a pipeline moved, or a new one is not at the end.
          required: [before, after]
          properties:
            before: {type: array, items: {$ref: "#/components/schemas/PipelineLabel"}}
            after: {type: array, items: {$ref: "#/components/schemas/PipelineLabel"}}
        settings:
          type: array
          items:
            title: SettingDifference
            type: object
            required: [name, changes]
            properties:
              name: {type: string}
              changes: {type: array, items: {$ref: "#/components/schemas/ValueChange"}, description: Empty if only a secret changed.}

    PipelineLabel:
      type: object
      required: [id, name]
      properties:
        id: {type: string}
        name: {type: string}

    ValueChange:
      type: object
      required: [place, action]
      properties:
        place: {type: string, description: "Where the value is now or, if it was removed, where it was. Empty for a whole pipeline."}
        action: {type: string, enum: [added, removed, changed, moved]}
        before: {description: The old value. Of a move it is the old place.}
        after: {description: The new value.}

    RulesOutcome:
      type: object
      required: [version, saved, difference, kept]
      properties:
        version: {type: integer, format: int64, description: The latest version after the call.}
        saved: {type: boolean, description: "False after a dry run, and if nothing differs."}
        difference: {$ref: "#/components/schemas/RulesDifference"}
        kept: {type: array, items: {$ref: "#/components/schemas/PipelineLabel"}, description: The pipelines that `prune` would have deleted.}
      example:
        version: 5
        saved: true
        difference:
          pipelines:
            - id: 3kqXW0bGQ1m8yH2pL7cZ4A
              name: Shop
              action: changed
              changes: [{place: "processors[1].target", action: changed, before: user, after: usr.name}]
          settings: []
        kept: []

    DeclaredPipeline:
      type: object
      description: Either a `definition`, or an `integration`. An integration without `is_enabled` is enabled unless a clone of it runs.
      properties:
        definition: {type: object, additionalProperties: true, description: "A pipeline, with any `id` and, if it is a clone of an integration pipeline, `cloned_from`."}
        integration: {type: string, description: The name of a pipeline in the library.}
        is_enabled: {type: boolean}
        file: {type: string, description: The file that faults should name.}

    DeclaredSetting:
      type: object
      required: [name, value]
      properties:
        name: {type: string}
        value: {description: "As its own route takes it, but secrets may be left out."}
        file: {type: string, description: The file that faults should name.}

    RulesExport:
      type: object
      required: [version, pipelines, settings]
      properties:
        version: {type: integer, format: int64}
        pipelines: {type: array, items: {$ref: "#/components/schemas/DeclaredPipeline"}, description: In order.}
        settings: {type: array, items: {$ref: "#/components/schemas/DeclaredSetting"}}
      example:
        version: 4
        pipelines: [{definition: {id: 3kqXW0bGQ1m8yH2pL7cZ4A, name: Shop, is_enabled: true}}, {integration: nginx, is_enabled: true}]
        settings: [{name: integrations, value: {auto_install: true}}]

    ApplyRequest:
      type: object
      required: [pipelines]
      properties:
        pipelines: {type: array, items: {$ref: "#/components/schemas/DeclaredPipeline"}, description: In order.}
        settings: {type: array, items: {$ref: "#/components/schemas/DeclaredSetting"}, description: Those left out stay as they are.}
        prune: {type: boolean, default: false, description: "Delete the pipelines, and the entries of settings, that are not given."}
        dry_run: {type: boolean, default: false, description: "Check everything and show the difference, but save nothing."}
      example:
        pipelines: [{definition: {name: Shop, is_enabled: true}}, {integration: nginx, is_enabled: true}]
        settings: [{name: time_zones, value: {default: Europe/Paris}}]
        dry_run: true

    ImportRequest:
      type: object
      required: [pipelines]
      properties:
        pipelines: {type: array, items: {$ref: "#/components/schemas/ImportItem"}}
      example: {pipelines: [{definition: {name: Jobs, is_enabled: true, filter: {query: "source:jobs"}}}]}

    ImportItem:
      type: object
      required: [definition]
      properties:
        definition: {type: object, additionalProperties: true, description: A pipeline.}
        file: {type: string, description: The file that faults should name.}
        place: {type: string, description: Where in that file the pipeline is.}

    ImportResult:
      type: object
      required: [pipelines]
      properties:
        pipelines: {type: array, items: {$ref: "#/components/schemas/ImportedPipeline"}}
      example: {pipelines: [{id: 3kqXW0bGQ1m8yH2pL7cZ4A, name: Jobs, is_enabled: true, action: created}]}

    ImportedPipeline:
      type: object
      required: [id, name, is_enabled, action]
      properties:
        id: {type: string}
        name: {type: string}
        is_enabled: {type: boolean}
        action: {type: string, enum: [created, replaced, unchanged]}

    PipelineStatistics:
      type: object
      required: [id, disabled_rules, statistics]
      properties:
        id: {type: string}
        disabled_rules:
          type: array
          items: {type: string}
          description: The places of the grok rules that kept exhausting their budget.
        statistics: {$ref: "#/components/schemas/StepStatistics"}
      example:
        id: 3kqXW0bGQ1m8yH2pL7cZ4A
        disabled_rules: []
        statistics:
          {place: "", type: pipeline, name: Jobs, enabled: true, seen: 90, matched: 80, failed: 0, cpu_nanos: 61000, children: []}

    StepStatistics:
      type: object
      required: [place, type, name, enabled, seen, matched, failed, cpu_nanos, children]
      properties:
        place: {type: string, description: Where the step is in the definition; empty for the pipeline itself.}
        type: {type: string}
        name: {type: string}
        enabled: {type: boolean}
        seen: {type: integer, format: int64, description: Logs that reached it.}
        matched: {type: integer, format: int64, description: "Logs that passed its filter, or that it acted on."}
        failed: {type: integer, format: int64, description: "Logs on which it broke, or exhausted its budget."}
        cpu_nanos: {type: integer, format: int64, description: "Time in it and its children, from a sample of the logs."}
        children: {type: array, items: {$ref: "#/components/schemas/StepStatistics"}}

    ReferenceTable:
      type: object
      required: [id, type, attributes]
      properties:
        id: {type: string, description: The table's name.}
        type: {type: string, enum: [reference_table]}
        attributes:
          type: object
          required: [columns, primary_key, row_count, updated_at]
          properties:
            columns: {type: array, items: {type: string}}
            primary_key: {type: string}
            row_count: {type: integer}
            made_from:
              type: array
              items: {type: string}
              description: The indexes that scheduled flows made the rows from, or `*` for all. Readers need `logs_read_data` on these.
            updated_at: {type: string, format: date-time}
      example:
        id: owners
        type: reference_table
        attributes: {columns: [host, team], primary_key: host, row_count: 1, updated_at: "2027-01-02T10:05:03.412Z"}

    ReferenceTableReply:
      type: object
      required: [data]
      properties:
        data: {$ref: "#/components/schemas/ReferenceTable"}

    ReferenceTableList:
      type: object
      required: [data]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/ReferenceTable"}}

    ReferenceTableRows:
      type: object
      required: [data]
      properties:
        data: {type: array, items: {type: object, additionalProperties: {type: string}}}
      example: {data: [{host: web-1, team: shop}]}

    PreviewRequest:
      type: object
      description: Has exactly one of `pipeline`, `pipelines` and `pipeline_ids`.
      properties:
        pipeline: {$ref: "#/components/schemas/Pipeline"}
        pipeline_id: {type: string, description: "What `pipeline` replaces. Without an id here or in it, it runs last."}
        pipelines: {type: array, items: {$ref: "#/components/schemas/Pipeline"}, description: In place of all pipelines.}
        pipeline_ids: {type: array, items: {type: string}, description: "The existing pipelines in another order, or only some."}
        query: {type: string, description: Only logs that match under the live rules or the draft.}
        limit: {type: integer, minimum: 1, maximum: 10000, default: 10000}
      example: {pipeline: {name: Shop, is_enabled: true, filter: {query: "service:shop"}, processors: []}, query: "service:shop"}

    Preview:
      type: object
      required: [logs, changed, newly_rejected, no_longer_rejected, fields, before, after, examples, warnings]
      properties:
        logs: {type: integer, description: How many were compared.}
        changed: {type: integer}
        newly_rejected: {type: integer}
        no_longer_rejected: {type: integer}
        fields: {type: array, items: {$ref: "#/components/schemas/PreviewField"}, description: The commonest first.}
        before: {$ref: "#/components/schemas/PreviewSide"}
        after: {$ref: "#/components/schemas/PreviewSide"}
        examples: {type: array, items: {$ref: "#/components/schemas/PreviewExample"}, description: Up to ten that differ in different ways.}
        warnings: {type: array, items: {type: string}}
      example:
        logs: 1
        changed: 1
        newly_rejected: 0
        no_longer_rejected: 0
        fields: [{field: "@order", change: appears, type_after: number, logs: 1}]
        before: {indexed: 1, excluded: 0, rejected: 0, parsed: 0, cpu_micros_per_log: 0.8, pipelines: []}
        after: {indexed: 1, excluded: 0, rejected: 0, parsed: 1, cpu_micros_per_log: 1.9, pipelines: []}
        examples: []
        warnings: []

    PreviewField:
      type: object
      required: [field, change, logs]
      properties:
        field: {type: string, description: "As a query names it, such as `status` or `@http.method`."}
        change: {type: string, enum: [appears, vanishes, type, value]}
        type_before: {type: string, description: "`string`, `number`, `boolean`, `array` or `object`."}
        type_after: {type: string}
        logs: {type: integer}

    PreviewSide:
      type: object
      required: [indexed, excluded, rejected, parsed, cpu_micros_per_log, pipelines]
      properties:
        indexed: {type: integer}
        excluded: {type: integer}
        rejected: {type: integer}
        parsed: {type: integer, description: Logs that a grok rule matched.}
        cpu_micros_per_log: {type: number, format: double, description: "Of freshly compiled rules, so compare it only with the other side's."}
        pipelines: {type: array, items: {$ref: "#/components/schemas/PreviewRates"}}

    PreviewRates:
      type: object
      required: [id, statistics]
      properties:
        id: {type: string}
        statistics: {$ref: "#/components/schemas/StepStatistics"}

    PreviewExample:
      type: object
      required: [id, before, after, changes]
      properties:
        id: {type: string}
        message: {type: string, description: Under the live rules.}
        before: {$ref: "#/components/schemas/PreviewFate"}
        after: {$ref: "#/components/schemas/PreviewFate"}
        changes: {type: array, maxItems: 50, items: {$ref: "#/components/schemas/PreviewChange"}}

    PreviewChange:
      type: object
      required: [field]
      properties:
        field: {type: string}
        before: {description: Any JSON value. Left out where the field is absent.}
        after: {description: Likewise.}

    PreviewFate:
      type: object
      required: [outcome]
      properties:
        outcome: {type: string, enum: [indexed, excluded, rejected]}
        index: {type: string}
        reason: {type: string, description: Why the log is a reject or excluded.}

    Original:
      type: object
      required: [id, received_at, sample]
      properties:
        id: {type: string}
        received_at: {type: string, format: date-time, description: For the `now` of a simulate request.}
        sample: {$ref: "#/components/schemas/Sample"}

    OriginalReply:
      type: object
      required: [data]
      properties:
        data: {$ref: "#/components/schemas/Original"}
      example:
        data: {id: AAAAAAAAAHq83vEjRWeJCrzQAAAAAAAA, received_at: "2027-01-02T10:05:04.000Z", sample: {line: order 7 paid, tags: []}}

    OriginalList:
      type: object
      required: [data, meta]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Original"}}
        meta:
          type: object
          required: [scanned, cut_short]
          properties:
            scanned: {type: integer, format: int64}
            cut_short: {type: boolean, description: Whether the limit of time or size ended the search.}
      example: {data: [], meta: {scanned: 0, cut_short: false}}

    ReprocessRequest:
      type: object
      required: [from, to]
      properties:
        query: {type: string, description: All logs by default.}
        from: {type: string, description: "The earliest receive time: ISO 8601, an epoch time, how long ago (15m) or date math."}
        to: {type: string, description: The latest.}
        pipeline_id: {type: string, description: A pipeline at whose filters the query is tested too.}
        ignore_date_window: {type: boolean, default: false, description: Also index logs that are rejects for their date.}
      example: {query: "service:shop", from: now-1h, to: now}

    ReprocessJob:
      type: object
      required: [id, type, attributes]
      properties:
        id: {type: string}
        type: {type: string, enum: [reprocess_job]}
        attributes:
          type: object
          required: [status, query, from, to, ignore_date_window, author, created_at, updated_at, progress, scanned, selected, indexed, truncated, excluded, rejected, warnings]
          properties:
            status: {type: string, enum: [queued, running, retrying, cancelling, cancelled, done]}
            query: {type: string}
            from: {type: string, format: date-time}
            to: {type: string, format: date-time}
            ignore_date_window: {type: boolean}
            author: {type: string}
            created_at: {type: string, format: date-time}
            updated_at: {type: string, format: date-time}
            progress: {type: number, format: double, minimum: 0, maximum: 1}
            scanned: {type: integer, format: int64, description: Logs of the range that were read.}
            selected: {type: integer, format: int64, description: "Those that the query selected: the sum of the next four."}
            indexed: {type: integer, format: int64, description: Stored whole.}
            truncated: {type: integer, format: int64, description: Indexed in a shortened form.}
            excluded: {type: integer, format: int64}
            rejected: {type: integer, format: int64}
            warnings: {type: array, items: {type: string}, description: Such as that the range is older than Kafka's retention.}

    ReprocessJobReply:
      type: object
      required: [data]
      properties:
        data: {$ref: "#/components/schemas/ReprocessJob"}
      example:
        data:
          id: 5b0c7a52-3f0e-4d1b-9c57-0e6f2a8d41b3
          type: reprocess_job
          attributes:
            {status: running, query: "service:shop", from: "2027-01-02T09:05:04.000Z", to: "2027-01-02T10:05:04.000Z",
             ignore_date_window: false, author: Deploy key, created_at: "2027-01-02T10:05:04.000Z",
             updated_at: "2027-01-02T10:05:09.000Z", progress: 0.4, scanned: 40000, selected: 900, indexed: 900,
             truncated: 0, excluded: 0, rejected: 0, warnings: []}

    ReprocessJobList:
      type: object
      required: [data]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/ReprocessJob"}}
      example: {data: []}

    RejectReply:
      type: object
      required: [data]
      properties:
        data: {$ref: "#/components/schemas/Reject"}
      example:
        data:
          id: 5f0c2b
          type: reject
          attributes:
            reason: date_too_old
            detail: The log's date is more than 6 hours before it was received
            received_at: "2027-01-02T10:05:03.412Z"
            indexed: false
            rules_version: 4
            tags: []
            size: 27
            original: '{"date":"2020-01-01T00:00"}'

    RejectCounts:
      type: object
      required: [data]
      properties:
        data: {type: object, additionalProperties: {type: integer, format: int64}}
      example: {data: {date_too_old: 12}}

    ReplayRequest:
      type: object
      description: With neither `ids` nor `reasons`, every reject is replayed.
      properties:
        ids: {type: array, items: {type: string}, minItems: 1, maxItems: 1000, nullable: true}
        reasons: {type: array, items: {type: string}, minItems: 1, nullable: true}
        ignore_date_window: {type: boolean, default: false, description: Index logs whatever their date.}
        cursor: {type: string}
      example: {reasons: [date_too_old], ignore_date_window: true}

    ReplayResult:
      type: object
      required: [data, meta]
      properties:
        data:
          type: object
          required: [indexed, truncated, excluded, rejected, skipped]
          properties:
            indexed: {type: integer, format: int64, description: Stored whole. Only these leave the rejects.}
            truncated: {type: integer, format: int64, description: Indexed in a shortened form.}
            excluded: {type: integer, format: int64, description: Put into no index by the current rules.}
            rejected: {type: integer, format: int64, description: Still rejects.}
            skipped: {type: integer, format: int64, description: "Rejects of which OpenSearch took only the start, or whose batch is still being delivered."}
        meta:
          type: object
          properties:
            page: {$ref: "#/components/schemas/NextPage"}
            excluded:
              type: object
              additionalProperties: {type: integer, format: int64}
              description: "The excluded by cause: `no_index`, `exclusion_filter`, `dropped_by_flow` or `forwarded_only`."
      example: {data: {indexed: 12, truncated: 0, excluded: 0, rejected: 0, skipped: 0}, meta: {}}

    RejectPage:
      type: object
      required: [data, meta]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Reject"}}
        meta:
          type: object
          properties:
            page: {$ref: "#/components/schemas/NextPage"}
      example:
        data:
          - id: 5f0c2b
            type: reject
            attributes:
              reason: date_too_old
              detail: The log's date is more than 6 hours before it was received
              received_at: "2027-01-02T10:05:03.412Z"
              indexed: false
              rules_version: 4
              tags: []
              size: 27
              original: '{"date":"2020-01-01T00:00"}'
        meta: {}

    Reject:
      type: object
      required: [id, type, attributes]
      properties:
        id: {type: string, description: The log's id.}
        type: {type: string, enum: [reject]}
        attributes:
          type: object
          required: [reason, detail, received_at, indexed, rules_version, tags, size, original]
          properties:
            reason:
              type: string
              enum: [date_too_old, date_too_new, too_large, truncated, unreadable, processing_failed, masking_failed, unusable_stream, refused_by_opensearch]
            detail: {type: string, description: The reason in words.}
            received_at: {type: string, format: date-time}
            indexed: {type: boolean, description: Whether an index has a shortened form of the log or some of a flow's copies.}
            rules_version: {type: integer, format: int64}
            source: {type: string}
            service: {type: string}
            host: {type: string}
            tags: {type: array, items: {type: string}}
            size: {type: integer, description: The bytes of the log as it was received.}
            withheld:
              type: boolean
              description: Whether the content is left out, because there are masking rules and `logs_read_unmasked` is lacking.
            original: {type: string, description: The log as it was received.}
            original_base64: {type: string, format: byte, description: Only if the log is not UTF-8.}

    Vocabulary:
      type: object
      required: [matchers, filters, schemas]
      properties:
        matchers: {type: array, items: {type: string}, description: The names of grok's matchers.}
        filters: {type: array, items: {type: string}, description: The names of grok's filters.}
        schemas:
          type: object
          additionalProperties: {}
          description: "This document's `Pipeline`, `Preprocessing` and `TimeZones`, and the schemas that they refer to."
      example: {matchers: [data, word], filters: [json], schemas: {Target: {type: string}}}

    SuggestionRequest:
      type: object
      required: [samples]
      properties:
        samples: {type: array, minItems: 1, maxItems: 100, items: {type: string, maxLength: 25000}}
      example: {samples: [WARN disk almost full]}

    SimulateRequest:
      type: object
      description: Whatever is left out is taken from the active rules.
      required: [logs]
      properties:
        logs: {type: array, items: {$ref: "#/components/schemas/Sample"}}
        pipelines: {type: array, items: {$ref: "#/components/schemas/Pipeline"}}
        preprocessing: {$ref: "#/components/schemas/Preprocessing"}
        time_zones: {$ref: "#/components/schemas/TimeZones"}
        now: {type: string, format: date-time, description: The time at which the logs count as received.}
        trace: {type: boolean, default: false, description: Show what each step did.}
      example: {logs: [{line: WARN disk almost full, service: shop}], now: "2027-01-02T10:05:04Z"}

    Sample:
      type: object
      description: A log, and what its shipper would say about it.
      required: [line]
      properties:
        line: {type: string, description: "The log as the application wrote it, text or JSON."}
        source: {type: string}
        service: {type: string}
        host: {type: string}
        tags: {type: array, items: {type: string}}

    SimulateResult:
      type: object
      required: [logs]
      properties:
        logs: {type: array, items: {$ref: "#/components/schemas/SimulatedLog"}}
      example:
        logs: [{timestamp: "2027-01-02T10:05:04.000Z", status: warn, service: shop, message: WARN disk almost full}]

    SimulatedLog:
      allOf:
        - $ref: "#/components/schemas/ProcessedLog"
        - type: object
          properties:
            rejected:
              title: SimulatedRejection
              type: object
              description: Only if the service would reject the log.
              properties: {reason: {type: string}, detail: {type: string}}
            trace: {$ref: "#/components/schemas/Trace"}

    Trace:
      type: object
      properties:
        origins:
          type: object
          description: For each reserved field, the attribute that it came from and the step that took it.
          additionalProperties:
            title: Origin
            type: object
            properties: {attribute: {type: string}, value: {}, by: {type: string}, pipeline: {type: string}, place: {type: string}}
        pipelines: {type: array, items: {$ref: "#/components/schemas/TraceStep"}}

    TraceStep:
      type: object
      description: What a pipeline or a processor did to one log.
      properties:
        place: {type: string, example: "processors[2]"}
        type: {type: string}
        name: {type: string}
        is_enabled: {type: boolean}
        matched: {type: boolean, description: "Whether the pipeline's filter matched, or the processor found something to act on."}
        query: {type: string, description: A pipeline's filter.}
        reason: {type: string, description: Why a value was not used.}
        error: {type: string, description: Why the step failed on this log.}
        processors: {type: array, items: {$ref: "#/components/schemas/TraceStep"}}
        changes:
          type: array
          items:
            title: Change
            type: object
            properties: {field: {type: string}, before: {}, after: {}}
        rule: {type: string, description: The grok rule that matched.}
        captures:
          type: array
          items:
            title: Capture
            type: object
            properties: {name: {type: string}, start: {type: integer}, end: {type: integer}}
        mismatch:
          title: Mismatch
          type: object
          description: If no grok rule matched, the one that got furthest.
          properties:
            rule: {type: string}
            position: {type: integer, description: In the log's text.}
            expected: {type: string, description: The part of the rule that failed there.}
            in: {type: string, enum: [match_rules, support_rules]}
            line: {type: integer}
            column: {type: integer}
            message: {type: string}

    NextPage:
      type: object
      description: Absent on the last page.
      properties:
        after: {type: string, description: The cursor of the next page.}

    Preprocessing:
      type: object
      description: For each reserved field, the attributes to take it from. The first one present wins; an empty list takes none.
      properties:
        date: {type: array, maxItems: 100, items: {type: string}}
        message: {type: array, maxItems: 100, items: {type: string}}
        status: {type: array, maxItems: 100, items: {type: string}}
        host: {type: array, maxItems: 100, items: {type: string}}
        service: {type: array, maxItems: 100, items: {type: string}}
        trace_id: {type: array, maxItems: 100, items: {type: string}}
        span_id: {type: array, maxItems: 100, items: {type: string}}
        source: {type: array, maxItems: 100, items: {type: string}}
        tags: {type: array, maxItems: 100, items: {type: string}}
      example: {status: [level, severity], host: []}

    TimeZones:
      type: object
      properties:
        default: {type: string, default: UTC, description: The zone of sources that are not listed.}
        sources: {type: object, additionalProperties: {type: string}, description: A zone for each source.}
      example: {default: UTC, sources: {nginx: Europe/Paris}}

    IntegrationSettings:
      type: object
      properties:
        auto_install: {type: boolean, default: true, description: Whether an integration pipeline is installed when its source first appears.}
      example: {auto_install: false}

    MultilineSettings:
      type: object
      properties:
        is_enabled: {type: boolean, default: true, description: Whether the sources that are not listed are joined as the library says.}
        sources:
          type: object
          additionalProperties:
            title: SourceJoining
            type: object
            properties:
              is_enabled: {type: boolean, default: true}
              start_of_log: {type: string, description: Replaces the library's patterns.}
      example: {is_enabled: true, sources: {billing: {start_of_log: '\d{4}-'}, java: {is_enabled: false}}}

    Limits:
      type: object
      properties:
        pipelines: {type: integer, description: "Pipelines, not counting integration pipelines."}
        processors_per_pipeline: {type: integer, description: Processors in one pipeline.}
        rules_per_grok_parser: {type: integer, description: Match rules in one grok parser.}
        samples_per_grok_parser: {type: integer, description: Samples in one grok parser.}
        lookup_table_bytes: {type: integer, description: The size of lookup tables.}
        nesting_levels: {type: integer, description: Levels of nested pipelines.}
        facets: {type: integer, description: Facets.}
        event_bytes: {type: integer, description: A larger log is indexed truncated.}
        date_hours_back: {type: integer, description: A log dated earlier than this before its receipt is rejected.}
        date_hours_ahead: {type: integer, description: A log dated later than this after its receipt is rejected.}
        attributes_per_log: {type: integer, description: A log must have fewer attributes for all to be searchable.}
        attribute_key_length: {type: integer, description: A key must be shorter to be searchable.}
        attribute_depth: {type: integer, description: An attribute must be less deep to be searchable.}
        facet_value_length: {type: integer, description: A facet's value must be shorter to be searchable.}
        tags_per_log: {type: integer, description: Further tags are not searchable.}
        tag_length: {type: integer, description: A longer tag is not searchable.}
        distinct_tags_per_day: {type: integer, description: An estimate. Further tags are not searchable.}
        intake_request_bytes: {type: integer, description: After inflating. A larger request gets a 413.}
        intake_log_bytes: {type: integer, description: A larger log is rejected.}
      example: {pipelines: 100, event_bytes: 25000}

    PipelineOrder:
      type: object
      required: [pipeline_ids]
      properties:
        pipeline_ids: {type: array, items: {type: string}}
      example: {pipeline_ids: [q3Jx0mFZT1uW8b2yLk7dNA, Vh5s9RcaQ0e4tP6nGz1oXw]}

    Filter:
      type: object
      description: Selects logs.
      properties:
        query: {type: string, default: "", description: A query in the search syntax. An empty one matches every log., example: "source:nginx"}

    Pipeline:
      type: object
      description: A filter, and the processors that run in order on the logs that it selects.
      required: [name]
      properties:
        id: {type: string, readOnly: true}
        type: {type: string, enum: [pipeline], readOnly: true}
        is_read_only: {type: boolean, readOnly: true, description: "An integration pipeline, which can be disabled, moved and cloned but not edited."}
        cloned_from: {type: string, description: "The integration that this is a clone of. While a clone is enabled, it runs in place of the original."}
        name: {type: string}
        description: {type: string}
        is_enabled: {type: boolean, default: false}
        filter: {$ref: "#/components/schemas/Filter"}
        tags: {type: array, items: {type: string}, description: Labels of the pipeline. They do not reach the logs.}
        processors: {type: array, items: {$ref: "#/components/schemas/Processor"}}
        integration:
          title: IntegrationDescription
          type: object
          readOnly: true
          description: Only in the list of the library.
          properties:
            group: {type: string}
            sources: {type: array, items: {type: string}}
            formats: {type: array, items: {type: string}}
      example:
        name: Shop
        is_enabled: true
        filter: {query: "service:shop"}
        processors:
          - {type: grok-parser, is_enabled: true, source: message, grok: {match_rules: "line %{word:level} %{data:text}"}}
          - {type: status-remapper, is_enabled: true, sources: [level]}

    Processor:
      description: One step that changes a log.
      oneOf:
        - $ref: "#/components/schemas/ArithmeticProcessor"
        - $ref: "#/components/schemas/ArrayMapProcessor"
        - $ref: "#/components/schemas/ArrayProcessor"
        - $ref: "#/components/schemas/AttributeRemapper"
        - $ref: "#/components/schemas/CategoryProcessor"
        - $ref: "#/components/schemas/DateRemapper"
        - $ref: "#/components/schemas/DecoderProcessor"
        - $ref: "#/components/schemas/ExcludeAttribute"
        - $ref: "#/components/schemas/GeoIpParser"
        - $ref: "#/components/schemas/GrokParser"
        - $ref: "#/components/schemas/LookupProcessor"
        - $ref: "#/components/schemas/MessageRemapper"
        - $ref: "#/components/schemas/NestedPipeline"
        - $ref: "#/components/schemas/SchemaProcessor"
        - $ref: "#/components/schemas/ServiceRemapper"
        - $ref: "#/components/schemas/HostRemapper"
        - $ref: "#/components/schemas/SourceRemapper"
        - $ref: "#/components/schemas/SpanIdRemapper"
        - $ref: "#/components/schemas/StatusRemapper"
        - $ref: "#/components/schemas/StringBuilderProcessor"
        - $ref: "#/components/schemas/TraceIdRemapper"
        - $ref: "#/components/schemas/UrlParser"
        - $ref: "#/components/schemas/UserAgentParser"
      discriminator:
        propertyName: type
        mapping:
          arithmetic-processor: "#/components/schemas/ArithmeticProcessor"
          array-map-processor: "#/components/schemas/ArrayMapProcessor"
          array-processor: "#/components/schemas/ArrayProcessor"
          attribute-remapper: "#/components/schemas/AttributeRemapper"
          category-processor: "#/components/schemas/CategoryProcessor"
          date-remapper: "#/components/schemas/DateRemapper"
          decoder-processor: "#/components/schemas/DecoderProcessor"
          exclude-attribute: "#/components/schemas/ExcludeAttribute"
          geo-ip-parser: "#/components/schemas/GeoIpParser"
          grok-parser: "#/components/schemas/GrokParser"
          lookup-processor: "#/components/schemas/LookupProcessor"
          message-remapper: "#/components/schemas/MessageRemapper"
          pipeline: "#/components/schemas/NestedPipeline"
          schema-processor: "#/components/schemas/SchemaProcessor"
          service-remapper: "#/components/schemas/ServiceRemapper"
          host-remapper: "#/components/schemas/HostRemapper"
          source-remapper: "#/components/schemas/SourceRemapper"
          span-id-remapper: "#/components/schemas/SpanIdRemapper"
          status-remapper: "#/components/schemas/StatusRemapper"
          string-builder-processor: "#/components/schemas/StringBuilderProcessor"
          trace-id-remapper: "#/components/schemas/TraceIdRemapper"
          url-parser: "#/components/schemas/UrlParser"
          user-agent-parser: "#/components/schemas/UserAgentParser"

    ProcessorName: {type: string, description: "A label, shown in traces and statistics."}
    Enabled: {type: boolean, default: false, description: A processor does nothing until this is true.}
    Source: {type: string, description: The dotted path of the attribute to read.}
    Sources: {type: array, minItems: 1, items: {type: string}, description: Dotted paths of attributes. The first one present is used.}
    Target: {type: string, description: The dotted path of the attribute to write.}
    TargetFormat: {type: string, enum: [auto, string, integer, double], description: The type to cast to. A value that cannot be cast stays as it is.}

    ArithmeticProcessor:
      type: object
      description: Computes a number from attributes.
      required: [type, expression, target]
      properties:
        type: {type: string, enum: [arithmetic-processor]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        expression: {type: string, description: "Paths, numbers, parentheses and `+ - * /`. A minus needs spaces around it."}
        target: {$ref: "#/components/schemas/Target"}
        is_replace_missing: {type: boolean, default: false, description: Count a missing operand as 0 instead of doing nothing.}
      example: {type: arithmetic-processor, is_enabled: true, expression: "(end - start) / 1000", target: seconds}

    ArrayMapProcessor:
      type: object
      description: Runs processors on each of the first 50 elements of an array.
      required: [type, source, target, processors]
      properties:
        type: {type: string, enum: [array-map-processor]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        source: {$ref: "#/components/schemas/Source"}
        target: {$ref: "#/components/schemas/Target"}
        preserve_source: {type: boolean, default: true}
        processors: {type: array, minItems: 1, items: {$ref: "#/components/schemas/ElementProcessor"}}
      example:
        type: array-map-processor
        is_enabled: true
        source: items
        target: skus
        processors: [{type: attribute-remapper, sources: [$sourceElem.sku], target: $targetElem}]

    ElementProcessor:
      description: A processor that reads `$sourceElem` and writes `$targetElem`. It is always enabled, and works on attributes only.
      oneOf:
        - $ref: "#/components/schemas/ArithmeticProcessor"
        - $ref: "#/components/schemas/AttributeRemapper"
        - $ref: "#/components/schemas/CategoryProcessor"
        - $ref: "#/components/schemas/StringBuilderProcessor"
      discriminator:
        propertyName: type
        mapping:
          arithmetic-processor: "#/components/schemas/ArithmeticProcessor"
          attribute-remapper: "#/components/schemas/AttributeRemapper"
          category-processor: "#/components/schemas/CategoryProcessor"
          string-builder-processor: "#/components/schemas/StringBuilderProcessor"

    ArrayProcessor:
      type: object
      description: Appends to an array, measures it, or takes values out of it.
      required: [type, operation]
      properties:
        type: {type: string, enum: [array-processor]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        operation: {$ref: "#/components/schemas/ArrayOperation"}
      example: {type: array-processor, is_enabled: true, operation: {type: length, source: items, target: item_count}}

    ArrayOperation:
      description: What an array processor does.
      oneOf:
        - $ref: "#/components/schemas/ArrayAppend"
        - $ref: "#/components/schemas/ArrayKeyValue"
        - $ref: "#/components/schemas/ArrayLength"
        - $ref: "#/components/schemas/ArraySelect"
      discriminator:
        propertyName: type
        mapping:
          append: "#/components/schemas/ArrayAppend"
          key-value: "#/components/schemas/ArrayKeyValue"
          length: "#/components/schemas/ArrayLength"
          select: "#/components/schemas/ArraySelect"

    ArrayAppend:
      type: object
      description: Adds a value to an array, which is created if it is absent.
      required: [type, source, target]
      properties:
        type: {type: string, enum: [append]}
        source: {$ref: "#/components/schemas/Source"}
        target: {$ref: "#/components/schemas/Target"}
        preserve_source: {type: boolean, default: true}

    ArrayKeyValue:
      type: object
      description: Makes an attribute of each element.
      required: [type, source, key_to_extract, value_to_extract]
      properties:
        type: {type: string, enum: [key-value]}
        source: {$ref: "#/components/schemas/Source"}
        target: {type: string, description: "The object to write into; by default, the root."}
        key_to_extract: {type: string, description: The member that names the attribute.}
        value_to_extract: {type: string, description: The member that holds its value.}
        override_on_conflict: {type: boolean, default: false}

    ArrayLength:
      type: object
      description: Counts the elements.
      required: [type, source, target]
      properties:
        type: {type: string, enum: [length]}
        source: {$ref: "#/components/schemas/Source"}
        target: {$ref: "#/components/schemas/Target"}

    ArraySelect:
      type: object
      description: Copies a member of the first element that matches.
      required: [type, source, target, filter, value_to_extract]
      properties:
        type: {type: string, enum: [select]}
        source: {$ref: "#/components/schemas/Source"}
        target: {$ref: "#/components/schemas/Target"}
        filter: {type: string, description: "A query on the element's members, written without `@`.", example: "name:Referer"}
        value_to_extract: {type: string, description: The member to copy.}

    AttributeRemapper:
      type: object
      description: Moves, copies or casts an attribute or a tag.
      required: [type, sources, target]
      properties:
        type: {type: string, enum: [attribute-remapper]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        sources: {$ref: "#/components/schemas/Sources"}
        source_type: {type: string, enum: [attribute, tag], default: attribute}
        target: {$ref: "#/components/schemas/Target"}
        target_type: {type: string, enum: [attribute, tag], default: attribute}
        target_format: {$ref: "#/components/schemas/TargetFormat"}
        preserve_source: {type: boolean, default: false, description: "Otherwise every source is removed, even if nothing is written."}
        override_on_conflict: {type: boolean, default: false, description: Write even if the target is present.}
      example: {type: attribute-remapper, is_enabled: true, sources: [ip], target: network.client.ip}

    CategoryProcessor:
      type: object
      description: Writes the name of the first category whose filter matches.
      required: [type, categories, target]
      properties:
        type: {type: string, enum: [category-processor]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        categories: {type: array, items: {$ref: "#/components/schemas/Category"}}
        target: {$ref: "#/components/schemas/Target"}
      example:
        type: category-processor
        is_enabled: true
        categories: [{name: slow, filter: {query: "@duration:>1000"}}]
        target: speed

    Category:
      type: object
      required: [name]
      properties:
        name: {type: string}
        filter: {$ref: "#/components/schemas/Filter"}

    DateRemapper:
      type: object
      description: Sets the log's date from ISO 8601, RFC 3164 or epoch milliseconds.
      required: [type, sources]
      properties:
        type: {type: string, enum: [date-remapper]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        sources: {$ref: "#/components/schemas/Sources"}
      example: {type: date-remapper, is_enabled: true, sources: [logged_at]}

    DecoderProcessor:
      type: object
      description: Decodes base64 or base16.
      required: [type, source, target, binary_to_text_encoding, input_representation]
      properties:
        type: {type: string, enum: [decoder-processor]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        source: {$ref: "#/components/schemas/Source"}
        target: {$ref: "#/components/schemas/Target"}
        binary_to_text_encoding: {type: string, enum: [base64, base16]}
        input_representation: {type: string, enum: [utf_8, integer], description: What the decoded bytes stand for.}
      example:
        type: decoder-processor
        is_enabled: true
        source: payload
        target: text
        binary_to_text_encoding: base64
        input_representation: utf_8

    ExcludeAttribute:
      type: object
      description: Removes an attribute.
      required: [type, attribute_to_exclude]
      properties:
        type: {type: string, enum: [exclude-attribute]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        attribute_to_exclude: {type: string, description: A dotted path.}
      example: {type: exclude-attribute, is_enabled: true, attribute_to_exclude: user.password}

    GeoIpParser:
      type: object
      description: Looks up where an IP address is.
      required: [type]
      properties:
        type: {type: string, enum: [geo-ip-parser]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        sources: {type: array, items: {type: string}, default: [network.client.ip]}
        target: {type: string, default: network.client.geoip}
      example: {type: geo-ip-parser, is_enabled: true, sources: [network.client.ip], target: network.client.geoip}

    GrokParser:
      type: object
      description: Extracts attributes from text with the first rule that matches all of it.
      required: [type, grok]
      properties:
        type: {type: string, enum: [grok-parser]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        source: {type: string, default: message}
        ignore_header: {type: boolean, description: "Keeps the rules from being tried on the line with its syslog header too. Datadog has no such key."}
        grok: {$ref: "#/components/schemas/GrokRules"}
        samples: {type: array, items: {type: string}, description: Lines kept for the rule's authors. They have no effect on processing.}
      example: {type: grok-parser, is_enabled: true, source: message, grok: {match_rules: "login %{word:user} logged in"}}

    GrokRules:
      type: object
      required: [match_rules]
      properties:
        match_rules: {type: string, description: "One rule a line: its name, a space and its pattern."}
        support_rules: {type: string, default: "", description: Rules for the match rules to refer to.}

    LookupProcessor:
      type: object
      description: Maps a value through `lookup_table` or through a reference table. Give one of the two.
      required: [type, source, target]
      properties:
        type: {type: string, enum: [lookup-processor]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        source: {$ref: "#/components/schemas/Source"}
        target: {$ref: "#/components/schemas/Target"}
        lookup_table: {type: array, items: {type: string}, description: "Rows of `key,value`."}
        default_lookup: {type: string, description: Written when the source is present but not in `lookup_table`.}
        lookup_enrichment_table: {type: string, description: The name of a reference table. The target gets the whole row.}
      example: {type: lookup-processor, is_enabled: true, source: plan, target: plan_name, lookup_table: ["1,Free", "2,Team"]}

    MessageRemapper:
      type: object
      description: Moves an attribute to the log's message.
      required: [type]
      properties:
        type: {type: string, enum: [message-remapper]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        sources: {type: array, items: {type: string}, default: [msg]}
      example: {type: message-remapper, is_enabled: true, sources: [text]}

    NestedPipeline:
      type: object
      description: Runs further processors on the logs that its filter selects.
      required: [type]
      properties:
        type: {type: string, enum: [pipeline]}
        id: {type: string, description: The id that it had before it was nested. Roles can be confined to it.}
        cloned_from: {type: string, description: "The integration that this is a clone of. While a clone is enabled, it runs in place of the original."}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        description: {type: string}
        filter: {$ref: "#/components/schemas/Filter"}
        tags: {type: array, items: {type: string}}
        processors: {type: array, items: {$ref: "#/components/schemas/Processor"}}
      example:
        type: pipeline
        is_enabled: true
        filter: {query: "status:error"}
        processors: [{type: message-remapper, is_enabled: true, sources: [reason]}]

    SchemaProcessor:
      type: object
      description: Maps a log to a class of the Open Cybersecurity Schema Framework.
      required: [type, name, schema, mappers]
      properties:
        type: {type: string, enum: [schema-processor]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        schema: {$ref: "#/components/schemas/SchemaClass"}
        mappers: {type: array, items: {$ref: "#/components/schemas/SchemaMapper"}}
      example:
        type: schema-processor
        is_enabled: true
        name: Logins
        schema: {schema_type: ocsf, version: 1.5.0, class_uid: 3002, class_name: Authentication}
        mappers: [{type: schema-remapper, name: User, sources: [user], target: ocsf.user.name}]

    SchemaClass:
      type: object
      required: [schema_type, version, class_uid, class_name]
      properties:
        schema_type: {type: string}
        version: {type: string}
        class_uid: {type: integer, format: int64}
        class_name: {type: string}
        profiles: {type: array, items: {type: string}}

    SchemaMapper:
      description: One step of a schema processor.
      oneOf:
        - $ref: "#/components/schemas/SchemaCategoryMapper"
        - $ref: "#/components/schemas/SchemaRemapper"
      discriminator:
        propertyName: type
        mapping:
          schema-category-mapper: "#/components/schemas/SchemaCategoryMapper"
          schema-remapper: "#/components/schemas/SchemaRemapper"

    SchemaCategoryMapper:
      type: object
      description: Writes the name and the id of the first category whose filter matches.
      required: [type, name, categories, targets]
      properties:
        type: {type: string, enum: [schema-category-mapper]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        categories:
          type: array
          items:
            title: SchemaCategory
            type: object
            required: [name, id]
            properties:
              name: {type: string}
              id: {type: integer, format: int64}
              filter: {$ref: "#/components/schemas/Filter"}
        targets:
          type: object
          properties:
            name: {$ref: "#/components/schemas/Target"}
            id: {$ref: "#/components/schemas/Target"}
        fallback:
          type: object
          description: A target that would get its entry in `values` gets the first attribute present of its `sources` instead.
          properties:
            values: {type: object, additionalProperties: {type: string}}
            sources: {type: object, additionalProperties: {type: array, items: {type: string}}}

    SchemaRemapper:
      type: object
      description: Moves, copies or casts an attribute.
      required: [type, name, sources, target]
      properties:
        type: {type: string, enum: [schema-remapper]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        sources: {$ref: "#/components/schemas/Sources"}
        target: {$ref: "#/components/schemas/Target"}
        target_format: {$ref: "#/components/schemas/TargetFormat"}
        preserve_source: {type: boolean, default: false}
        override_on_conflict: {type: boolean, default: false}

    ServiceRemapper:
      type: object
      description: Sets the log's service.
      required: [type, sources]
      properties:
        type: {type: string, enum: [service-remapper]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        sources: {$ref: "#/components/schemas/Sources"}
      example: {type: service-remapper, is_enabled: true, sources: [app]}

    HostRemapper:
      type: object
      description: Sets the log's host. Datadog has no such processor.
      required: [type, sources]
      properties:
        type: {type: string, enum: [host-remapper]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        sources: {$ref: "#/components/schemas/Sources"}
      example: {type: host-remapper, is_enabled: true, sources: [machine]}

    SourceRemapper:
      type: object
      description: Sets the log's source, after which that source's pipelines run. Datadog has no such processor.
      required: [type, sources]
      properties:
        type: {type: string, enum: [source-remapper]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        sources: {$ref: "#/components/schemas/Sources"}
      example: {type: source-remapper, is_enabled: true, sources: [program]}

    SpanIdRemapper:
      type: object
      description: Moves an attribute to the log's span id.
      required: [type]
      properties:
        type: {type: string, enum: [span-id-remapper]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        sources: {type: array, items: {type: string}, default: [dd.span_id]}
      example: {type: span-id-remapper, is_enabled: true, sources: [span]}

    StatusRemapper:
      type: object
      description: Sets the log's status from the name of a level or a syslog severity.
      required: [type, sources]
      properties:
        type: {type: string, enum: [status-remapper]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        sources: {$ref: "#/components/schemas/Sources"}
      example: {type: status-remapper, is_enabled: true, sources: [level]}

    StringBuilderProcessor:
      type: object
      description: Fills in a template. The result is cut to 256 characters.
      required: [type, template, target]
      properties:
        type: {type: string, enum: [string-builder-processor]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        template: {type: string, description: "Text in which `%{path}` stands for an attribute."}
        target: {$ref: "#/components/schemas/Target"}
        is_replace_missing: {type: boolean, default: false, description: Put in nothing for a missing attribute instead of doing nothing.}
      example: {type: string-builder-processor, is_enabled: true, template: "%{http.method} %{http.url}", target: request}

    TraceIdRemapper:
      type: object
      description: Moves an attribute to the log's trace id.
      required: [type]
      properties:
        type: {type: string, enum: [trace-id-remapper]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        sources: {type: array, items: {type: string}, default: [dd.trace_id]}
      example: {type: trace-id-remapper, is_enabled: true, sources: [trace]}

    UrlParser:
      type: object
      description: Splits a URL into scheme, host, port, path and query parameters.
      required: [type]
      properties:
        type: {type: string, enum: [url-parser]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        sources: {type: array, items: {type: string}, default: [http.url]}
        target: {type: string, default: http.url_details}
        normalize_ending_slashes: {type: boolean, default: false, description: Take final slashes off the path.}
      example: {type: url-parser, is_enabled: true, sources: [http.url], target: http.url_details}

    UserAgentParser:
      type: object
      description: Reads the browser, the operating system and the device from a user agent.
      required: [type]
      properties:
        type: {type: string, enum: [user-agent-parser]}
        name: {$ref: "#/components/schemas/ProcessorName"}
        is_enabled: {$ref: "#/components/schemas/Enabled"}
        sources: {type: array, items: {type: string}, default: [http.useragent]}
        target: {type: string, default: http.useragent_details}
        is_encoded: {type: boolean, default: false, description: Decode percent escapes and plus signs in the source first.}
      example: {type: user-agent-parser, is_enabled: true, sources: [http.useragent], target: http.useragent_details}
