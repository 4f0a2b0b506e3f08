CREATE TABLE reference_tables (
    organization_id VARCHAR(32) NOT NULL REFERENCES organizations (id),
    name            VARCHAR(64) NOT NULL,
    -- New with each upload, so that nodes can tell that their copy is old.
    revision        VARCHAR(36) NOT NULL,
    format          INTEGER     NOT NULL,
    -- JSON: the columns and the primary key.
    layout          VARCHAR     NOT NULL,
    row_count       INTEGER     NOT NULL,
    memory_bytes    BIGINT      NOT NULL,
    updated_at      BIGINT      NOT NULL,
    PRIMARY KEY (organization_id, name)
);

-- A table's rows, some thousands to a part, as a JSON array of arrays.
CREATE TABLE reference_table_parts (
    organization_id VARCHAR(32) NOT NULL REFERENCES organizations (id),
    revision        VARCHAR(36) NOT NULL,
    part            INTEGER     NOT NULL,
    cells           VARCHAR     NOT NULL,
    PRIMARY KEY (organization_id, revision, part)
);

-- What each node has counted in an organization's pipelines, so that any node can give the sum.
CREATE TABLE pipeline_counts (
    organization_id VARCHAR(32) NOT NULL REFERENCES organizations (id),
    node            VARCHAR(36) NOT NULL,
    format          INTEGER     NOT NULL,
    counts          VARCHAR     NOT NULL,
    updated_at      BIGINT      NOT NULL,
    PRIMARY KEY (organization_id, node)
);
