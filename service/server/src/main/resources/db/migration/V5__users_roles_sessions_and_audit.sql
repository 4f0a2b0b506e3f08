-- NULL: no limit on the intake.
ALTER TABLE organizations ADD COLUMN intake_bytes_per_second BIGINT;
ALTER TABLE organizations ADD COLUMN intake_burst_bytes BIGINT;
-- The admin who came with the organization, and whom the operator can restore.
ALTER TABLE organizations ADD COLUMN founder_id VARCHAR(36);

-- A user is disabled, never deleted.
CREATE TABLE users (
    id              VARCHAR(36)  PRIMARY KEY,
    organization_id VARCHAR(32)  NOT NULL REFERENCES organizations (id),
    email           VARCHAR(255) NOT NULL,
    name            VARCHAR(255) NOT NULL,
    -- In PHC form, which names the algorithm and its costs.
    password_hash   VARCHAR(255),
    disabled        BOOLEAN      NOT NULL,
    created_at      BIGINT       NOT NULL,
    modified_at     BIGINT       NOT NULL,
    UNIQUE (email, organization_id)
);

CREATE TABLE roles (
    id              VARCHAR(36)  PRIMARY KEY,
    organization_id VARCHAR(32)  NOT NULL REFERENCES organizations (id),
    name            VARCHAR(255) NOT NULL,
    -- A built-in role has a rank instead of a list, and so gains the permissions of later releases.
    built_in        VARCHAR(16),
    -- JSON arrays. NULL pipelines or indexes: all of them.
    permissions     VARCHAR      NOT NULL,
    pipelines       VARCHAR,
    indexes         VARCHAR,
    created_at      BIGINT       NOT NULL,
    modified_at     BIGINT       NOT NULL,
    UNIQUE (organization_id, name)
);

CREATE TABLE role_members (
    organization_id VARCHAR(32) NOT NULL REFERENCES organizations (id),
    user_id         VARCHAR(36) NOT NULL REFERENCES users (id),
    role_id         VARCHAR(36) NOT NULL REFERENCES roles (id) ON DELETE CASCADE,
    PRIMARY KEY (organization_id, user_id, role_id)
);

-- Only application keys have these two. Scopes are a JSON array; NULL: all that the owner may do.
ALTER TABLE access_keys ADD COLUMN owner_id VARCHAR(36) REFERENCES users (id);
ALTER TABLE access_keys ADD COLUMN scopes VARCHAR;
ALTER TABLE access_keys ADD COLUMN modified_at BIGINT;

-- Sessions, and the one-time links that start one.
CREATE TABLE sessions (
    sha256          VARCHAR(64) PRIMARY KEY,
    organization_id VARCHAR(32) NOT NULL REFERENCES organizations (id),
    user_id         VARCHAR(36) NOT NULL REFERENCES users (id),
    kind            VARCHAR(16) NOT NULL,
    expires_at      BIGINT      NOT NULL
);

-- Counted by a hash of what was typed, whether or not an account has that name.
CREATE TABLE sign_in_attempts (
    sha256     VARCHAR(64) PRIMARY KEY,
    attempts   INTEGER     NOT NULL,
    expires_at BIGINT      NOT NULL
);

CREATE TABLE audit_events (
    organization_id VARCHAR(32) NOT NULL REFERENCES organizations (id),
    created_at      BIGINT      NOT NULL,
    id              VARCHAR(36) NOT NULL,
    author          VARCHAR     NOT NULL,
    action          VARCHAR(64) NOT NULL,
    target          VARCHAR(64) NOT NULL,
    summary         VARCHAR     NOT NULL,
    PRIMARY KEY (organization_id, created_at, id)
);
