-- Who does a piece of work that must run on one node only. Expiry is by the database's clock, which all nodes share.
CREATE TABLE leases (
    name       VARCHAR(255)             PRIMARY KEY,
    holder     VARCHAR(36)              NOT NULL,
    expires_at TIMESTAMP WITH TIME ZONE NOT NULL
);
