-- Every migration runs unchanged on H2 and on PostgreSQL. Times are epoch milliseconds.

CREATE TABLE organizations (
    id            VARCHAR(32)  PRIMARY KEY,
    name          VARCHAR(255) NOT NULL,
    -- TRUE for the operator's and NULL for the rest, so that nodes which start together create only one.
    is_operator   BOOLEAN      UNIQUE,
    rules_version BIGINT       NOT NULL,
    created_at    BIGINT       NOT NULL
);

-- API and application keys. A revoked key keeps its row, so that it can never be registered again.
CREATE TABLE access_keys (
    id              VARCHAR(36)  PRIMARY KEY,
    organization_id VARCHAR(32)  NOT NULL REFERENCES organizations (id),
    kind            VARCHAR(16)  NOT NULL,
    name            VARCHAR(255) NOT NULL,
    sha256          VARCHAR(64)  NOT NULL,
    last4           VARCHAR(8)   NOT NULL,
    created_at      BIGINT       NOT NULL,
    revoked_at      BIGINT,
    UNIQUE (kind, sha256)
);

-- Each version is a whole rule document. It names its pipelines by hash, so that an unchanged one is stored once.
CREATE TABLE rule_versions (
    organization_id VARCHAR(32) NOT NULL REFERENCES organizations (id),
    version         BIGINT      NOT NULL,
    format          INTEGER     NOT NULL,
    document        VARCHAR     NOT NULL,
    author          VARCHAR     NOT NULL,
    summary         VARCHAR     NOT NULL,
    created_at      BIGINT      NOT NULL,
    PRIMARY KEY (organization_id, version)
);

CREATE TABLE pipeline_definitions (
    organization_id VARCHAR(32) NOT NULL REFERENCES organizations (id),
    sha256          VARCHAR(64) NOT NULL,
    definition      VARCHAR     NOT NULL,
    PRIMARY KEY (organization_id, sha256)
);
