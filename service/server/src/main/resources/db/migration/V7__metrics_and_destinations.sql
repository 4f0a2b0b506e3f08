-- A log-based metric's series, summed over all nodes. "metric" is a hash of its name and shape.
CREATE TABLE log_metric_totals (
    organization_id VARCHAR(32) NOT NULL REFERENCES organizations (id),
    metric          VARCHAR(64) NOT NULL,
    format          INTEGER     NOT NULL,
    series          VARCHAR     NOT NULL,
    PRIMARY KEY (organization_id, metric)
);

-- The last batches of a Kafka partition that a node has counted, so that the next reader does not count them again.
CREATE TABLE log_metric_spans (
    organization_id VARCHAR(32) NOT NULL REFERENCES organizations (id),
    partition_id    VARCHAR(24) NOT NULL,
    node            VARCHAR(36) NOT NULL,
    saved_at        BIGINT      NOT NULL,
    format          INTEGER     NOT NULL,
    spans           VARCHAR     NOT NULL,
    PRIMARY KEY (organization_id, partition_id, node)
);

-- "error" is a JSON string, since it quotes an outside system.
CREATE TABLE destination_status (
    organization_id VARCHAR(32) NOT NULL REFERENCES organizations (id),
    destination     VARCHAR(36) NOT NULL,
    delivered       BIGINT DEFAULT 0 NOT NULL,
    refused         BIGINT DEFAULT 0 NOT NULL,
    delivered_at    BIGINT DEFAULT 0 NOT NULL,
    failed_at       BIGINT DEFAULT 0 NOT NULL,
    error           VARCHAR,
    PRIMARY KEY (organization_id, destination)
);

CREATE TABLE destination_refusals (
    organization_id VARCHAR(32) NOT NULL,
    destination     VARCHAR(36) NOT NULL,
    ordinal         BIGINT      NOT NULL,
    format          INTEGER     NOT NULL,
    refusal         VARCHAR     NOT NULL,
    PRIMARY KEY (organization_id, destination, ordinal),
    FOREIGN KEY (organization_id, destination) REFERENCES destination_status (organization_id, destination) ON DELETE CASCADE
);
