# What a configuration file is laid over. docs/configuration.md explains each setting.
server:
  applicationConnectors:
    - type: http
      bindHost: ${MILLRACE_HOST}
      port: ${MILLRACE_PORT}
  adminConnectors:
    - type: http
      bindHost: ${MILLRACE_ADMIN_HOST}
      port: ${MILLRACE_ADMIN_PORT}
  maxThreads: 256
  shutdownGracePeriod: 10s
  registerDefaultExceptionMappers: false
  # The intake inflates bodies itself, within its limits.
  gzip:
    enabled: false
  # Some shippers put their key in the address.
  requestLog:
    appenders: []

otlp:
  host: ${MILLRACE_HOST}
  port: ${MILLRACE_OTLP_PORT}

listeners: []

logging:
  level: WARN
  loggers:
    dev.millrace: INFO
    org.apache.kafka: ERROR
    org.flywaydb: ERROR
    org.glassfish.jersey: ERROR
  appenders:
    - type: console
      target: stderr

database:
  url: jdbc:h2:file:${MILLRACE_DATA}/database/millrace;WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0;LOCK_TIMEOUT=10000
  initialSize: 1
  minSize: 1
  maxSize: 16
  maxWaitForConnection: 3s
  checkConnectionOnBorrow: true
  validationInterval: 1s

archives:
  fileAge: 1m
  assumeRoles: false

kafka:
  bootstrapServers: ${MILLRACE_KAFKA}
  properties: {}
  group: millrace
  partitions: 6
  replicas: 3
  retention: 3d
  topics: []

opensearch:
  hosts:
    - ${MILLRACE_OPENSEARCH}

sql:
  time: 60s
  memory: 256MiB
  disk: 2GiB
  rows: 100000
  concurrency: 4

flex:
  cache: 10GiB
  memory: 256MiB
  concurrency: 4

shards: 1
limits: {}
