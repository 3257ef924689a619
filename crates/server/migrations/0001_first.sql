-- For SQLite and PostgreSQL alike. Times are milliseconds since 1970, and flags are 0 or 1.
-- A released migration never changes: its checksum is stored.

CREATE TABLE players (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    guest BIGINT NOT NULL,
    login TEXT UNIQUE,
    password TEXT,
    about TEXT NOT NULL DEFAULT '',
    blocks_invitations BIGINT NOT NULL DEFAULT 0,
    banned BIGINT NOT NULL DEFAULT 0,
    came_at BIGINT NOT NULL,
    -- The one in progress.
    game BIGINT
);

CREATE TABLE looks (
    look TEXT PRIMARY KEY,
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE
);
CREATE INDEX looks_by_player ON looks (player);

CREATE TABLE photos (
    player BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    jpeg BYTEA NOT NULL
);

CREATE TABLE sessions (
    digest TEXT PRIMARY KEY,
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    used_at BIGINT NOT NULL
);
CREATE INDEX sessions_by_player ON sessions (player);

-- Only those that have players.
CREATE TABLE servers (
    id BIGINT PRIMARY KEY,
    heard_at BIGINT NOT NULL
);

CREATE TABLE connections (
    id BIGINT PRIMARY KEY,
    server BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE
);
CREATE INDEX connections_by_player ON connections (player);
CREATE INDEX connections_by_server ON connections (server);

CREATE TABLE offers (
    player BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    -- invitation, seek, code or rematch
    kind TEXT NOT NULL,
    -- Of the invitation, or of the game before a rematch.
    id BIGINT NOT NULL,
    target BIGINT,
    -- The variant that is sought, or the code.
    word TEXT NOT NULL,
    terms TEXT NOT NULL,
    made_at BIGINT NOT NULL
);
CREATE INDEX offers_by_target ON offers (target);
CREATE INDEX offers_by_word ON offers (word);

CREATE TABLE games (
    id BIGINT PRIMARY KEY,
    white BIGINT NOT NULL,
    black BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    state TEXT NOT NULL,
    -- When it ends if nobody does anything.
    due_at BIGINT NOT NULL,
    ended_at BIGINT
);
CREATE INDEX games_by_end ON games (ended_at);

-- Finished games that a player's app has yet to keep.
CREATE TABLE unseen (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game BIGINT NOT NULL,
    PRIMARY KEY (player, game)
);

CREATE TABLE ratings (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    variant TEXT NOT NULL,
    rating BIGINT NOT NULL,
    PRIMARY KEY (player, variant)
);
CREATE INDEX ratings_in_order ON ratings (variant, rating);

-- Two players are friends when each has a row of that kind for the other.
CREATE TABLE bonds (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    other BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    -- friend or blacklist
    kind TEXT NOT NULL,
    PRIMARY KEY (player, other)
);
CREATE INDEX bonds_by_other ON bonds (other);

CREATE TABLE messages (
    sender BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    receiver BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    -- Counted over both directions.
    number BIGINT NOT NULL,
    written_at BIGINT NOT NULL,
    words TEXT NOT NULL,
    unread BIGINT NOT NULL,
    PRIMARY KEY (receiver, sender, number)
);
CREATE INDEX messages_by_sender ON messages (sender);

CREATE TABLE guestbook (
    id BIGINT PRIMARY KEY,
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    written_at BIGINT NOT NULL,
    words TEXT NOT NULL,
    answer TEXT
);

-- It outlasts both accounts.
CREATE TABLE reports (
    id BIGINT PRIMARY KEY,
    reporter BIGINT NOT NULL,
    accused BIGINT NOT NULL,
    written_at BIGINT NOT NULL,
    words TEXT NOT NULL
);

CREATE TABLE tries (
    what TEXT PRIMARY KEY,
    spent BIGINT NOT NULL,
    renewed_at BIGINT NOT NULL
);

-- From the operator's commands to a server on SQLite, which has no notifications.
CREATE TABLE notices (
    letter TEXT NOT NULL
);
