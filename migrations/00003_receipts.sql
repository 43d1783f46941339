-- +goose Up

-- How each of a client's latest commands ended, so that one which is sent again gets the same answer and does not run twice.
CREATE TABLE receipts (
    layout  TEXT NOT NULL,
    client  TEXT NOT NULL,
    seq     INTEGER NOT NULL,
    digest  BLOB NOT NULL, -- of what the command asked for
    refusal TEXT NOT NULL, -- JSON: its error, or null
    PRIMARY KEY (layout, client, seq, digest),
    FOREIGN KEY (layout, client) REFERENCES clients ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- Commands up to this seq may have run, and have no receipt any more.
ALTER TABLE clients ADD COLUMN forgotten INTEGER NOT NULL DEFAULT 0;
UPDATE clients SET forgotten = seq;

INSERT OR IGNORE INTO receipts
SELECT layout, client, value ->> 'seq', x'', value -> 'error' FROM clients, json_each(refused) WHERE type = 'object';
ALTER TABLE clients DROP COLUMN refused;
