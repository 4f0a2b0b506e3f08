# Millrace and its backends on one host. docs/installing.md says how to start it.

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  networks: [backends]

services:
  millrace:
    <<: *service
    build: .
    command: [server, /etc/millrace/millrace.yml]
    environment:
      MILLRACE_KAFKA: kafka:9092
      MILLRACE_OPENSEARCH: http://opensearch:9200
      MILLRACE_ADMIN_HOST: 0.0.0.0
      MILLRACE_SECRET_KEY: ${MILLRACE_SECRET_KEY:?set it in .env to at least 32 random characters}
      MILLRACE_API_KEY: ${MILLRACE_API_KEY:?set it in .env to 32 random hex digits}
      MILLRACE_APP_KEY: ${MILLRACE_APP_KEY:?set it in .env to 40 random hex digits}
      DATABASE_PASSWORD: &password ${DATABASE_PASSWORD:?set it in .env to a random password}
    ports:
      - ${MILLRACE_PUBLISH:-127.0.0.1}:8080:8080
      - ${MILLRACE_PUBLISH:-127.0.0.1}:4317:4317
      # The admin port has no authentication, so it does not follow the others.
      - ${MILLRACE_PUBLISH_ADMIN:-127.0.0.1}:8081:8081
    networks: [backends, default]
    volumes:
      - millrace:/var/lib/millrace
      - ./packaging/compose-settings.yml:/etc/millrace/millrace.yml:ro
    read_only: true
    # Native libraries are unpacked here and loaded.
    tmpfs: ["/tmp:exec,mode=1777"]
    cap_drop: [ALL]
    stop_grace_period: 1m
    depends_on: [kafka, opensearch, postgres]

  kafka:
    <<: *service
    image: apache/kafka:4.4.0
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes: ["kafka:/var/lib/kafka/data"]

  opensearch:
    <<: *service
    image: opensearchproject/opensearch:2.19.6
    environment:
      discovery.type: single-node
      DISABLE_INSTALL_DEMO_CONFIG: "true"
      DISABLE_SECURITY_PLUGIN: "true"
      OPENSEARCH_JAVA_OPTS: -Xms${OPENSEARCH_HEAP:-1g} -Xmx${OPENSEARCH_HEAP:-1g}
    ulimits:
      nofile: 65536
    volumes: ["opensearch:/usr/share/opensearch/data"]

  postgres:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: millrace
      POSTGRES_PASSWORD: *password
    volumes: ["postgres:/var/lib/postgresql/data"]

networks:
  # Kafka and OpenSearch ask for no password, so no other container may join this.
  backends:
    internal: true

volumes:
  millrace:
  kafka:
  opensearch:
  postgres:
