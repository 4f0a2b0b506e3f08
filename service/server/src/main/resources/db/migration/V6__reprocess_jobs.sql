CREATE TABLE reprocess_jobs (
    id              VARCHAR(36) PRIMARY KEY,
    organization_id VARCHAR(32) NOT NULL REFERENCES organizations (id),
    status          VARCHAR(16) NOT NULL,
    format          INTEGER     NOT NULL,
    -- JSON: the query and the range.
    request         VARCHAR     NOT NULL,
    -- JSON: what is left to read, and the counts so far.
    progress        VARCHAR     NOT NULL,
    -- Rises with each checkpoint, so that a node which lost its lease cannot set the job back.
    step            BIGINT      NOT NULL,
    created_at      BIGINT      NOT NULL,
    updated_at      BIGINT      NOT NULL
);

CREATE INDEX reprocess_jobs_by_status ON reprocess_jobs (status);
