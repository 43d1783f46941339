-- +goose Up

-- Times are Unix milliseconds.
CREATE TABLE layouts (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL, -- a copy of the name in its records, for the list
    revision   INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    deleted_at INTEGER -- a deleted layout is kept, so that it can be restored
) STRICT;

-- The present state: a row for each record, so that an edit writes only what it touched.
CREATE TABLE records (
    layout TEXT NOT NULL REFERENCES layouts ON DELETE CASCADE,
    kind   TEXT NOT NULL,
    track  TEXT NOT NULL, -- empty, except for a point
    id     TEXT NOT NULL,
    fields TEXT NOT NULL, -- a JSON object
    PRIMARY KEY (layout, kind, track, id)
) STRICT, WITHOUT ROWID;

-- The log. Successive changes of one gesture share a row, under their last revision.
CREATE TABLE changes (
    layout   TEXT NOT NULL REFERENCES layouts ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    made_at  INTEGER NOT NULL,
    change   TEXT NOT NULL, -- JSON, as in the protocol
    PRIMARY KEY (layout, revision)
) STRICT;

-- The last command of each tab that made a change, so that none is applied twice.
CREATE TABLE clients (
    layout TEXT NOT NULL REFERENCES layouts ON DELETE CASCADE,
    client TEXT NOT NULL,
    seq    INTEGER NOT NULL,
    PRIMARY KEY (layout, client)
) STRICT, WITHOUT ROWID;

-- Things that are done once for a data folder, such as adding the samples.
CREATE TABLE milestones (
    name TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;
