-- The crown.

-- The points of each counted day's second-best daily, which break a tie. Closed periods keep 0, and so their champions.
ALTER TABLE totals ADD COLUMN second_best INTEGER NOT NULL DEFAULT 0;
DROP INDEX totals_by_rank;
CREATE INDEX totals_by_rank ON totals (server, period, game, points DESC, second_best DESC, undos, player, wins);

-- A row here asks the next start to count the open day, week and month afresh. Only a start knows which are open.
CREATE TABLE recount_wanted (wanted INTEGER NOT NULL);
INSERT INTO recount_wanted VALUES (1);

-- The days that count for a server's streak. They name nobody, so erasing or hiding a player leaves them.
CREATE TABLE streak_days (server INTEGER NOT NULL, day TEXT NOT NULL, PRIMARY KEY (server, day)) WITHOUT ROWID;
INSERT INTO streak_days SELECT DISTINCT server, day FROM results
WHERE NOT EXISTS (SELECT 1 FROM hidden WHERE (hidden.server, hidden.player) = (results.server, results.player));


-- Leaderboards sent with Post here, kept so that a name can be taken off them later.

CREATE TABLE posted_boards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    game TEXT NOT NULL, -- or '*' for the board over all the dailies
    period TEXT NOT NULL, -- as it was asked for, such as last-week
    language TEXT NOT NULL,
    posted_at REAL NOT NULL,
    message INTEGER, -- once it is sent
    changes INTEGER NOT NULL DEFAULT 0, -- how many the message does not show yet, as the triggers count them
    tried_at REAL NOT NULL DEFAULT 0,
    pause REAL NOT NULL DEFAULT 0 -- the seconds from a failed edit until the next
);
CREATE INDEX posted_boards_by_channel ON posted_boards (server, channel, posted_at);
CREATE INDEX posted_boards_to_redraw ON posted_boards (tried_at) WHERE changes;

-- The lines as they stood. Position 0 holds only the player who posted the board.
CREATE TABLE posted_lines (
    board INTEGER NOT NULL REFERENCES posted_boards ON DELETE CASCADE,
    position INTEGER NOT NULL,
    player INTEGER NOT NULL,
    place INTEGER,
    figure INTEGER,
    assisted INTEGER,
    second_best INTEGER,
    undos INTEGER,
    PRIMARY KEY (board, position)
) WITHOUT ROWID;
CREATE INDEX posted_lines_by_player ON posted_lines (player);

CREATE TRIGGER posted_line_erased AFTER DELETE ON posted_lines
BEGIN UPDATE posted_boards SET changes = changes + 1 WHERE id = old.board; END;
CREATE TRIGGER posted_line_hidden AFTER INSERT ON hidden BEGIN
    UPDATE posted_boards SET changes = changes + 1
    WHERE server = new.server AND id IN (SELECT board FROM posted_lines WHERE player = new.player);
END;
CREATE TRIGGER posted_line_unhidden AFTER DELETE ON hidden BEGIN
    UPDATE posted_boards SET changes = changes + 1
    WHERE server = old.server AND id IN (SELECT board FROM posted_lines WHERE player = old.player);
END;
