-- Counts the changes to an organization's users, roles and keys, so that a node can tell when to read them again.
ALTER TABLE organizations ADD COLUMN access_version BIGINT DEFAULT 0 NOT NULL;
