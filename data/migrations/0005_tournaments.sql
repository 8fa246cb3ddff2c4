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


-- Tournaments.

-- An entrant's totals are kept up as rounds are won, so that the standings need no adding up.
ALTER TABLE entrants ADD COLUMN points INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN total_undos INTEGER NOT NULL DEFAULT 0;
CREATE INDEX entrants_by_rank ON entrants (match, points DESC, total_undos, player);

-- A plan is what an organiser chose. It is only a preview until it has a match.
CREATE TABLE plans (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER, -- This organiser made it. It is NULL once they have erased their data.
    server INTEGER NOT NULL,
    made_at REAL NOT NULL,
    name TEXT NOT NULL, -- It is empty if the organiser gave none.
    game TEXT, -- It is NULL for a mix of the main games.
    rounds INTEGER NOT NULL,
    pace TEXT NOT NULL,
    start REAL, -- It is NULL for the moment at which it is opened.
    difficulty TEXT NOT NULL,
    role INTEGER, -- The announcements ping it.
    may_ping_any INTEGER NOT NULL, -- The organiser had Mention Everyone.
    follows INTEGER REFERENCES matches ON DELETE SET NULL, -- Run it again made the plan from this match.
    match INTEGER UNIQUE REFERENCES matches ON DELETE SET NULL
);
CREATE INDEX plans_by_server ON plans (server);
CREATE INDEX plans_by_player ON plans (player);
CREATE INDEX plans_by_follows ON plans (follows);
INSERT INTO sqlite_sequence VALUES ('plans', 0);

-- This says how far a tournament has been announced. The record keeps a copy, so that a restore repeats nothing.
CREATE TABLE bulletins (
    match INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    told INTEGER NOT NULL DEFAULT 0, -- It is the latest round that was announced, or 100 for the result.
    message INTEGER, -- It announced the result, and is kept so that a name can be taken off it.
    due_at REAL, -- There may be something to announce from this time.
    claimed INTEGER, -- This stage is being sent, and the outcome is not known yet.
    claimed_at REAL NOT NULL DEFAULT 0
);
CREATE INDEX bulletins_by_server ON bulletins (server);
CREATE INDEX bulletins_due ON bulletins (due_at) WHERE due_at IS NOT NULL;
CREATE TRIGGER match_closed AFTER UPDATE OF closed ON matches WHEN new.closed AND NOT old.closed
BEGIN UPDATE bulletins SET due_at = 0 WHERE match = new.id; END;
CREATE TRIGGER entrant_erased AFTER DELETE ON entrants
BEGIN UPDATE bulletins SET due_at = 0 WHERE match = old.match; END;
CREATE TRIGGER entrant_hidden AFTER INSERT ON hidden BEGIN
    UPDATE bulletins SET due_at = 0
    WHERE server = new.server AND match IN (SELECT match FROM entrants WHERE player = new.player);
END;
CREATE TRIGGER entrant_unhidden AFTER DELETE ON hidden BEGIN
    UPDATE bulletins SET due_at = 0
    WHERE server = old.server AND match IN (SELECT match FROM entrants WHERE player = old.player);
END;
CREATE TRIGGER match_deleted AFTER DELETE ON matches BEGIN DELETE FROM bulletins WHERE match = old.id; END;
