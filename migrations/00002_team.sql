-- +goose Up

-- What the history lists for an entry, so that listing never reads its diffs.
ALTER TABLE changes ADD COLUMN summary TEXT NOT NULL DEFAULT '{}';

-- A gesture has several entries if someone's change to the same records came between. Only its last is listed.
ALTER TABLE changes ADD COLUMN mid_gesture INTEGER NOT NULL DEFAULT FALSE;

-- A named moment is never merged with a later one. Revision 0 has no entry in the log, and can be named too.
CREATE TABLE named_moments (
    layout   TEXT NOT NULL REFERENCES layouts ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    name     TEXT NOT NULL,
    PRIMARY KEY (layout, revision)
) STRICT, WITHOUT ROWID;

-- The commands shortly before seq that were refused, for a tab that never heard the answers. JSON.
ALTER TABLE clients ADD COLUMN refused TEXT NOT NULL DEFAULT 'null';
ALTER TABLE clients ADD COLUMN used_at INTEGER NOT NULL DEFAULT 0;

-- Share links, and signed-in browsers. Only a hash of each secret is kept.
CREATE TABLE links (
    id         TEXT PRIMARY KEY,
    hash       BLOB NOT NULL UNIQUE,
    layout     TEXT NOT NULL REFERENCES layouts ON DELETE CASCADE,
    role       TEXT NOT NULL CHECK (role IN ('view', 'edit')),
    label      TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX links_by_layout ON links (layout);

CREATE TABLE sessions (
    hash       BLOB PRIMARY KEY,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
