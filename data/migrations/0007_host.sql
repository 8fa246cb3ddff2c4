-- What `solitaire status` counts.

-- The triggers keep this in step with `games`, which is too large to read through. It names nobody.
CREATE TABLE game_counts (
    game TEXT NOT NULL,
    deal TEXT NOT NULL,
    kind TEXT NOT NULL, -- It is the games' kind, or else daily or practice.
    begun INTEGER NOT NULL,
    won INTEGER NOT NULL,
    unaided INTEGER NOT NULL, -- These were won with neither help nor undo.
    PRIMARY KEY (game, deal, kind)
) WITHOUT ROWID;

CREATE VIEW counted_games AS SELECT id, game, deal, coalesce(kind, iif(day IS NULL, 'practice', 'daily')) AS kind,
coalesce(outcome != 'given-up', 0) AS won, coalesce(outcome != 'given-up' AND NOT (assisted OR undos), 0) AS unaided
FROM games;
INSERT INTO game_counts SELECT game, deal, kind, count(*), sum(won), sum(unaided) FROM counted_games GROUP BY 1, 2, 3;

-- Inserting a game's id into this view, with 1 or -1, adds it to the counts or takes it out of them.
CREATE VIEW game_recounts (id, sign) AS SELECT 0, 0;
CREATE TRIGGER game_recounted INSTEAD OF INSERT ON game_recounts BEGIN
    INSERT INTO game_counts
    SELECT game, deal, kind, new.sign, new.sign * won, new.sign * unaided FROM counted_games WHERE id = new.id
    ON CONFLICT DO UPDATE
    SET begun = begun + excluded.begun, won = won + excluded.won, unaided = unaided + excluded.unaided;
END;
CREATE TRIGGER game_begun AFTER INSERT ON games BEGIN INSERT INTO game_recounts VALUES (new.id, 1); END;
CREATE TRIGGER game_ending BEFORE UPDATE OF outcome ON games WHEN new.outcome IS NOT old.outcome
BEGIN INSERT INTO game_recounts VALUES (old.id, -1); END;
CREATE TRIGGER game_ended AFTER UPDATE OF outcome ON games WHEN new.outcome IS NOT old.outcome
BEGIN INSERT INTO game_recounts VALUES (new.id, 1); END;
CREATE TRIGGER game_deleted BEFORE DELETE ON games BEGIN
    INSERT INTO game_recounts VALUES (old.id, -1);
    DELETE FROM game_counts WHERE (game, deal) = (old.game, old.deal) AND NOT begun;
END;

CREATE INDEX lessons ON games (player, outcome) WHERE kind = 'lesson';
CREATE INDEX first_tries ON puzzle_attempts (puzzle, solved) WHERE solved IS NOT NULL;


-- The channels in which boards are public. A server with no row here has public boards everywhere.
CREATE TABLE public_channels (
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    PRIMARY KEY (server, channel)
) WITHOUT ROWID;
