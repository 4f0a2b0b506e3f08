-- What each node of a user's flow has seen. The row whose node is empty is the flow's own.
CREATE TABLE flow_counts (
    organization_id VARCHAR(32) NOT NULL REFERENCES organizations (id),
    flow_id         VARCHAR(36) NOT NULL,
    node_id         VARCHAR(64) NOT NULL,
    reached         BIGINT      NOT NULL,
    stopped         BIGINT      NOT NULL,
    dropped         BIGINT      NOT NULL,
    errors          BIGINT      NOT NULL,
    -- A JSON string, since PostgreSQL does not store every text.
    last_error      VARCHAR     DEFAULT '""' NOT NULL,
    failed_at       BIGINT      DEFAULT 0 NOT NULL,
    PRIMARY KEY (organization_id, flow_id, node_id)
);
