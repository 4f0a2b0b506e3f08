CREATE TABLE restores (
    id              VARCHAR(36) PRIMARY KEY,
    organization_id VARCHAR(32) NOT NULL REFERENCES organizations (id),
    status          VARCHAR(16) NOT NULL,
    format          INTEGER     NOT NULL,
    -- JSON: the archive, the query, the range and the index.
    request         VARCHAR     NOT NULL,
    -- JSON: the place in the archive, the counts so far, and the files that could not be read.
    progress        VARCHAR     NOT NULL,
    -- Rises with each checkpoint, so that a node which lost its lease cannot set the restore back.
    step            BIGINT      NOT NULL,
    created_at      BIGINT      NOT NULL,
    updated_at      BIGINT      NOT NULL
);

CREATE INDEX restores_by_status ON restores (status);
