CREATE TABLE classes (
    id BIGINT PRIMARY KEY,
    -- A class outlasts its coach, so that the operator can give it to another.
    coach BIGINT REFERENCES players ON DELETE SET NULL,
    name TEXT NOT NULL,
    code TEXT NOT NULL UNIQUE,
    made_at BIGINT NOT NULL
);
CREATE INDEX classes_by_coach ON classes (coach);

-- From now on `banned` is 1 for the operator's ban, and 2 for a coach's.
ALTER TABLE players ADD COLUMN coach BIGINT NOT NULL DEFAULT 0;
-- The class of which the player is a pupil.
ALTER TABLE players ADD COLUMN class BIGINT;
-- A coach made the account. It has no password, and meets nobody outside its class.
ALTER TABLE players ADD COLUMN card BIGINT NOT NULL DEFAULT 0;
CREATE INDEX players_by_class ON players (class);

-- The class that the accused, or the author, was in when it was written.
ALTER TABLE reports ADD COLUMN class BIGINT;
ALTER TABLE guestbook ADD COLUMN class BIGINT;

CREATE TABLE cards (
    digest TEXT PRIMARY KEY,
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    made_at BIGINT NOT NULL
);
CREATE INDEX cards_by_player ON cards (player);

-- The finished games that a pupil's coach can open.
CREATE TABLE kept_games (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game BIGINT NOT NULL,
    ended_at BIGINT NOT NULL,
    PRIMARY KEY (player, game)
);

CREATE TABLE homework (
    id BIGINT PRIMARY KEY,
    class BIGINT NOT NULL REFERENCES classes ON DELETE CASCADE,
    title TEXT NOT NULL,
    tasks TEXT NOT NULL,
    made_at BIGINT NOT NULL
);
CREATE INDEX homework_by_class ON homework (class);

CREATE TABLE marks (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    homework BIGINT NOT NULL REFERENCES homework ON DELETE CASCADE,
    marks TEXT NOT NULL,
    PRIMARY KEY (player, homework)
);
CREATE INDEX marks_by_homework ON marks (homework);

CREATE TABLE tournaments (
    id BIGINT PRIMARY KEY,
    class BIGINT NOT NULL REFERENCES classes ON DELETE CASCADE,
    -- Its name and stage, so that a list need not read the state.
    listing TEXT NOT NULL,
    state TEXT NOT NULL,
    -- Whether a game or a round is yet to start by itself.
    waiting BIGINT NOT NULL,
    made_at BIGINT NOT NULL
);
CREATE INDEX tournaments_by_class ON tournaments (class);
CREATE INDEX tournaments_by_waiting ON tournaments (waiting);
