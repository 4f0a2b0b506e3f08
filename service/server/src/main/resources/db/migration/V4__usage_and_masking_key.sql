-- What became of the logs received in one minute. Each node has rows of its own, so none waits for another.
CREATE TABLE log_counts (
    organization_id VARCHAR(32) NOT NULL REFERENCES organizations (id),
    received_at     BIGINT      NOT NULL,
    node            VARCHAR(36) NOT NULL,
    index_name      VARCHAR(80) NOT NULL,
    fate            VARCHAR(32) NOT NULL,
    logs            BIGINT      NOT NULL,
    longest_delay   BIGINT      NOT NULL,
    PRIMARY KEY (organization_id, received_at, node, index_name, fate)
);

-- The key of masking's hashes, in hexadecimal; made when a rule first needs it.
ALTER TABLE organizations ADD COLUMN masking_key VARCHAR(64);
