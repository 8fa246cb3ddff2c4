-- Rounds.

-- A match has one deal for each of its rounds. A race and a challenge have one round.
CREATE TABLE rounds (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL, -- The first is 1.
    game TEXT NOT NULL,
    deal TEXT, -- It is NULL until the round is dealt.
    opens_at REAL NOT NULL,
    ends_at REAL, -- It is NULL if the round lasts as long as its match.
    closed INTEGER NOT NULL DEFAULT 0, -- It has closed before its match, and no clock can open it again.
    PRIMARY KEY (match, number)
) WITHOUT ROWID;
INSERT INTO rounds (match, number, game, deal, opens_at) SELECT id, 1, game, deal, opened_at FROM matches;
DROP INDEX open_matches;
CREATE INDEX open_matches ON matches (ends_at) WHERE NOT closed;
ALTER TABLE matches DROP COLUMN game;
ALTER TABLE matches DROP COLUMN deal;

-- An entrant has at most one attempt at each round.
CREATE TABLE attempts (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    match INTEGER NOT NULL,
    player INTEGER NOT NULL,
    round INTEGER NOT NULL,
    points INTEGER, -- A tournament's round earns these if it is won while it is open.
    UNIQUE (match, player, round),
    FOREIGN KEY (match, player) REFERENCES entrants (match, player) ON DELETE CASCADE
);
INSERT INTO attempts SELECT game_id, match, player, 1, NULL FROM entrants WHERE game_id;
DROP INDEX entrants_by_game;
ALTER TABLE entrants DROP COLUMN game_id;

-- These matches were ended early. The record keeps a copy, so that a restore does not open one again.
CREATE TABLE early_ends (match INTEGER PRIMARY KEY, ended_at REAL NOT NULL, is_cancelled INTEGER NOT NULL);
CREATE TRIGGER match_ended_early AFTER INSERT ON early_ends
BEGIN UPDATE matches SET closed = 1, ends_at = min(ends_at, new.ended_at) WHERE id = new.match; END;
