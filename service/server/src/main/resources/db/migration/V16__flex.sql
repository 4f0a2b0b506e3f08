-- A change to an organization's list of Flex files first updates its row here, so changes take turns.
CREATE TABLE flex_lists (
    organization_id VARCHAR(32) NOT NULL PRIMARY KEY,
    changes         BIGINT      NOT NULL
);

-- The Parquet files of the Flex tier. Readers see those whose state is 'live', and not 'staged' or 'retired'.
CREATE TABLE flex_files (
    name            VARCHAR(255) NOT NULL PRIMARY KEY,
    organization_id VARCHAR(32)  NOT NULL,
    index_name      VARCHAR(80)  NOT NULL,
    received_day    BIGINT       NOT NULL,
    state           VARCHAR(8)   NOT NULL,
    changed_at      BIGINT       NOT NULL,
    format          INTEGER      NOT NULL,
    facet_columns   VARCHAR      NOT NULL,
    logs            BIGINT       NOT NULL,
    first_time      BIGINT       NOT NULL,
    last_time       BIGINT       NOT NULL,
    first_stored_at BIGINT       NOT NULL,
    bytes           BIGINT       NOT NULL,
    checksum        BIGINT       NOT NULL,
    removed_rows    BYTEA        NOT NULL
);
CREATE INDEX flex_files_by_time ON flex_files (organization_id, state, last_time);
CREATE INDEX flex_files_by_state ON flex_files (state, changed_at);

-- The ids in a file, for each Kafka partition. They are bytes, so that no collation decides their order.
CREATE TABLE flex_id_ranges (
    file_name       VARCHAR(255) NOT NULL REFERENCES flex_files (name) ON DELETE CASCADE,
    partition_id    VARCHAR(16)  NOT NULL,
    organization_id VARCHAR(32)  NOT NULL,
    first_id        BYTEA        NOT NULL,
    last_id         BYTEA        NOT NULL,
    PRIMARY KEY (file_name, partition_id)
);
CREATE INDEX flex_id_ranges_by_id ON flex_id_ranges (organization_id, partition_id, last_id);

-- The nodes that may add files for an organization. One that takes over a partition deletes its predecessor's row.
CREATE TABLE flex_writers (
    organization_id VARCHAR(32) NOT NULL,
    writer          VARCHAR(64) NOT NULL,
    admitted_at     BIGINT      NOT NULL,
    PRIMARY KEY (organization_id, writer)
);

-- The days that are leaving OpenSearch. Once one has a seal, which is the UUID of its index there, its logs are
-- read from the files.
CREATE TABLE flex_moves (
    name            VARCHAR(255) NOT NULL PRIMARY KEY,
    organization_id VARCHAR(32)  NOT NULL,
    index_name      VARCHAR(80)  NOT NULL,
    received_day    BIGINT       NOT NULL,
    attempt         VARCHAR(36)  NOT NULL,
    seal            VARCHAR(64),
    moved_at        BIGINT
);
