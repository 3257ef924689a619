-- An entry is seen only by its author until the operator publishes it. That goes for old ones too.
ALTER TABLE guestbook ADD COLUMN published BIGINT NOT NULL DEFAULT 0;

-- As they were when the report was written.
ALTER TABLE reports ADD COLUMN reporter_name TEXT NOT NULL DEFAULT '';
ALTER TABLE reports ADD COLUMN accused_name TEXT NOT NULL DEFAULT '';
UPDATE reports SET
    reporter_name = COALESCE((SELECT name FROM players WHERE players.id = reporter), ''),
    accused_name = COALESCE((SELECT name FROM players WHERE players.id = accused), '');

-- The last number that was given out, so that none is used twice.
CREATE TABLE counters (
    name TEXT PRIMARY KEY,
    last BIGINT NOT NULL
);
INSERT INTO counters SELECT 'report', COALESCE(MAX(id), 0) FROM reports;
INSERT INTO counters SELECT 'entry', COALESCE(MAX(id), 0) FROM guestbook;
INSERT INTO counters VALUES ('health check', 0);

-- The club's code, and the server's own certificate and key.
CREATE TABLE properties (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- The devices on which a player has given the right password.
CREATE TABLE devices (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    digest TEXT NOT NULL,
    used_at BIGINT NOT NULL,
    PRIMARY KEY (player, digest)
);

-- The first few registered players against whom a player has played a full game.
CREATE TABLE opponents (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    other BIGINT NOT NULL,
    PRIMARY KEY (player, other)
);
