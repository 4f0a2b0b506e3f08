-- How far a scheduled flow, or one of its backfills, has come.
CREATE TABLE flow_tasks (
    organization_id VARCHAR(32) NOT NULL REFERENCES organizations (id),
    flow_id         VARCHAR(36) NOT NULL,
    -- Empty for the flow's own schedule.
    backfill_id     VARCHAR(36) NOT NULL,
    -- Rises with each change and each takeover, so that a node which lost its lease can change nothing.
    step            BIGINT      NOT NULL,
    status          VARCHAR(16) NOT NULL,
    format          INTEGER     NOT NULL,
    progress        VARCHAR     NOT NULL,
    PRIMARY KEY (organization_id, flow_id, backfill_id)
);

CREATE INDEX flow_tasks_by_status ON flow_tasks (status);

-- The result of the window that a task is writing, as gzipped JSON Lines.
CREATE TABLE flow_results (
    organization_id VARCHAR(32) NOT NULL,
    flow_id         VARCHAR(36) NOT NULL,
    backfill_id     VARCHAR(36) NOT NULL,
    part            INTEGER     NOT NULL,
    content         BYTEA       NOT NULL,
    PRIMARY KEY (organization_id, flow_id, backfill_id, part),
    FOREIGN KEY (organization_id, flow_id, backfill_id)
        REFERENCES flow_tasks (organization_id, flow_id, backfill_id) ON DELETE CASCADE
);

-- A task's latest runs, in the format of its row.
CREATE TABLE flow_runs (
    organization_id VARCHAR(32) NOT NULL,
    flow_id         VARCHAR(36) NOT NULL,
    backfill_id     VARCHAR(36) NOT NULL,
    run_number      BIGINT      NOT NULL,
    started_at      BIGINT      NOT NULL,
    run             VARCHAR     NOT NULL,
    PRIMARY KEY (organization_id, flow_id, backfill_id, run_number),
    FOREIGN KEY (organization_id, flow_id, backfill_id)
        REFERENCES flow_tasks (organization_id, flow_id, backfill_id) ON DELETE CASCADE
);
