-- +goose Up

-- Which layouts use which uploads, now or in their history.
CREATE TABLE layout_uploads (
    layout   TEXT NOT NULL REFERENCES layouts ON DELETE CASCADE,
    hash     TEXT NOT NULL,
    granted  INTEGER NOT NULL, -- false if someone with a share link named the hash, and never sent the file
    added_at INTEGER NOT NULL,
    PRIMARY KEY (layout, hash)
) STRICT, WITHOUT ROWID;
CREATE INDEX layout_uploads_by_hash ON layout_uploads (hash);

-- Uploads that a layout has let go of. Each is deleted unless another needs it.
-- A file that this database never knew is left alone: it may belong to one that was moved away.
CREATE TABLE released_uploads (
    hash TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- +goose StatementBegin
CREATE TRIGGER release_upload AFTER DELETE ON layout_uploads WHEN old.granted BEGIN
    INSERT OR IGNORE INTO released_uploads VALUES (old.hash);
END;
-- +goose StatementEnd

-- Work that is due, and that must still be done if the server stops first.
CREATE TABLE chores (
    name TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

INSERT OR IGNORE INTO layout_uploads
SELECT layout, node.atom, TRUE, 0 FROM (
    SELECT layout, kind, fields AS json FROM records
    UNION ALL
    SELECT layout, diff.value ->> 'kind', diff.value FROM changes, json_each(change, '$.diffs') AS diff
) AS record, json_tree(record.json) AS node
WHERE kind IN ('backdrop', 'config', 'train')
    AND node.key IN ('asset', 'mesh', 'departure', 'engine', 'brake')
    AND length(node.atom) = 64 AND node.atom NOT GLOB '*[^0-9a-f]*';

-- A database that has been in use may have purged layouts, whose text and uploads are still there.
INSERT INTO chores SELECT value FROM json_each('["vacuum", "release uploads"]') WHERE EXISTS (SELECT 1 FROM milestones);
