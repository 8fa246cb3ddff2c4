-- The crown.

-- The points of each counted day's second-best daily break a tie. Closed periods keep 0, and so their champions.
ALTER TABLE totals ADD COLUMN second_best INTEGER NOT NULL DEFAULT 0;
DROP INDEX totals_by_rank;
CREATE INDEX totals_by_rank ON totals (server, period, game, points DESC, second_best DESC, undos, player, wins);

-- A row here asks the next start to count the open day, week and month afresh. Only a start knows which are open.
CREATE TABLE recount_wanted (wanted INTEGER NOT NULL);
INSERT INTO recount_wanted VALUES (1);

-- These days count for a server's streak. They name nobody, so erasing or hiding a player leaves them.
CREATE TABLE streak_days (server INTEGER NOT NULL, day TEXT NOT NULL, PRIMARY KEY (server, day)) WITHOUT ROWID;
INSERT INTO streak_days SELECT DISTINCT server, day FROM results
WHERE NOT EXISTS (SELECT 1 FROM hidden WHERE (hidden.server, hidden.player) = (results.server, results.player));


-- Posted leaderboards.

-- A leaderboard sent with Post here is kept, so that a name can be taken off it later.
CREATE TABLE posted_boards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    game TEXT NOT NULL, -- It is '*' for the board over all the dailies.
    period TEXT NOT NULL, -- It is stored as it was asked for, such as last-week.
    language TEXT NOT NULL,
    posted_at REAL NOT NULL,
    message INTEGER, -- It is NULL until the board is sent.
    changes INTEGER NOT NULL DEFAULT 0, -- The triggers count the changes that the message does not show yet.
    tried_at REAL NOT NULL DEFAULT 0,
    pause REAL NOT NULL DEFAULT 0 -- After a failed edit, the next waits this many seconds.
);
CREATE INDEX posted_boards_by_channel ON posted_boards (server, channel, posted_at);
CREATE INDEX posted_boards_to_redraw ON posted_boards (tried_at) WHERE changes;

-- These are a board's lines as they stood when it was posted. Position 0 holds only the player who posted the board.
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


-- Games.

-- A dead end is a lost line of play that Go back or a hint led a player away from. It is kept for the review.
CREATE TABLE dead_ends (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL, -- A later one has a higher number.
    steps TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

-- Every public board's message is now stored, so that the board follows its game after a restart.
ALTER TABLE shared_boards RENAME TO board_messages;
ALTER TABLE board_messages ADD COLUMN language TEXT NOT NULL DEFAULT 'en_GB'; -- It is the player's language in Discord.

ALTER TABLE matches RENAME COLUMN card TO message;

-- The puzzles that follow a lesson are numbered from 1, and are not rated. Any other has 0.
ALTER TABLE puzzle_attempts ADD COLUMN warm_up INTEGER NOT NULL DEFAULT 0;


-- The stock of puzzles.

-- Only a puzzle with a theme is in the stock. A player's mistake has none, and neither has a retired puzzle.
ALTER TABLE puzzles ADD COLUMN theme TEXT;
-- This is when the puzzle was last given to anyone, or 0 if it never was.
ALTER TABLE puzzles ADD COLUMN served_at REAL NOT NULL DEFAULT 0;

-- The earlier puzzles were made to a lower standard, so all are retired. Those with attempts stay, as players' history.
DELETE FROM puzzles WHERE owner IS NULL AND id NOT IN (SELECT puzzle FROM puzzle_attempts);
DROP INDEX puzzles_by_rating;
CREATE INDEX stock_by_rating ON puzzles (game, rating, theme, deal, served_at) WHERE theme IS NOT NULL;
CREATE UNIQUE INDEX one_puzzle_per_deal ON puzzles (game, deal) WHERE theme IS NOT NULL;

-- A rating settles after about 15 attempts, and used to come unsettled again. Put those players back on their ladders.
UPDATE puzzle_ratings SET doubt = min(doubt, 140) WHERE attempts >= 30;
UPDATE ladder SET rating = (SELECT round(rating) FROM puzzle_ratings WHERE player = ladder.player AND doubt <= 140)
WHERE rating IS NULL;

-- These Minis might be won in under three taps. They leave the pool, which the starter deals then fill again.
UPDATE deals SET pool = NULL WHERE game = 'mini-buffalo-bill' OR (game = 'mini-wildflower' AND par < 3);


-- The champion's role.

-- From now on `champion` is a role that the bot made. A role that a manager named is taken back from those in `crowned`.
ALTER TABLE roles ADD COLUMN awards INTEGER NOT NULL DEFAULT 0; -- It is 1 while the champion's role is switched on.
ALTER TABLE roles ADD COLUMN retry_at REAL; -- If Discord did not let the role be moved, the bot tries again at this time.
UPDATE roles SET awards = champion IS NOT NULL, champion = NULL, checked = NULL;
ALTER TABLE roles DROP COLUMN ceiling;
ALTER TABLE roles DROP COLUMN problem;


-- The daily post.

ALTER TABLE posts ADD COLUMN pings TEXT; -- The pings are owed, due or sent, as data/posts.py explains.
UPDATE posts SET pings = 'sent' WHERE posted_at AND sends;

-- This holds every post that was ever sent. `posts` holds only the latest, and any older one that waits to be redrawn.
CREATE TABLE sent_posts (
    server INTEGER NOT NULL,
    day TEXT NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER,
    sends INTEGER NOT NULL,
    posted_at REAL NOT NULL,
    pictured INTEGER NOT NULL,
    pings TEXT,
    PRIMARY KEY (server, day)
) WITHOUT ROWID;
INSERT INTO sent_posts SELECT server, day, channel, message, sends, posted_at, pictured, pings FROM posts WHERE sends;
CREATE TRIGGER post_sent AFTER UPDATE OF message, pings ON posts
WHEN new.sends AND (new.message, new.pings) IS NOT (old.message, old.pings) BEGIN
    DELETE FROM sent_posts WHERE (server, day) = (new.server, new.day);
    INSERT INTO sent_posts
    VALUES (new.server, new.day, new.channel, new.message, new.sends, new.posted_at, new.pictured, new.pings);
END;

-- This lists whom each post has named or mentioned. Posts from before this format are redrawn once, to find that out.
CREATE TABLE post_names (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    day TEXT NOT NULL,
    PRIMARY KEY (server, player, day)
) WITHOUT ROWID;
CREATE INDEX post_names_by_player ON post_names (player);
UPDATE posts SET shown = NULL, changes = changes + 1 WHERE message IS NOT NULL;

-- Inserting a server and a day into this view has that post redrawn, however old it is.
CREATE VIEW post_redraws AS SELECT server, day FROM posts WHERE changes != drawn;
CREATE TRIGGER redraw_asked INSTEAD OF INSERT ON post_redraws BEGIN
    INSERT INTO posts (server, day, channel, message, sends, posted_at, pictured, pings, pause)
    SELECT *, iif(message IS NULL, NULL, 0) FROM sent_posts WHERE (server, day) = (new.server, new.day)
    ON CONFLICT DO UPDATE SET changes = changes + 1;
END;
CREATE TRIGGER named_player_erased AFTER DELETE ON post_names
BEGIN INSERT INTO post_redraws VALUES (old.server, old.day); END;
CREATE TRIGGER named_player_hidden AFTER INSERT ON hidden
BEGIN INSERT INTO post_redraws SELECT server, day FROM post_names WHERE (server, player) = (new.server, new.player); END;
CREATE TRIGGER named_player_unhidden AFTER DELETE ON hidden
BEGIN INSERT INTO post_redraws SELECT server, day FROM post_names WHERE (server, player) = (old.server, old.player); END;


-- Erasing.

-- A hash cannot be traced back, so the rows from before this format have no server.
ALTER TABLE erased_hides ADD COLUMN server INTEGER;

-- This holds a keyed hash of each player and server whose data was erased, so that a restore can erase it again.
CREATE TABLE erasures (mark TEXT PRIMARY KEY, times INTEGER NOT NULL) WITHOUT ROWID;

-- The revision grows with each change that data/record.py copies out of the database.
CREATE TABLE record_revision (revision INTEGER NOT NULL);
INSERT INTO record_revision VALUES (0);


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


-- Shared puzzles and posted stats.

-- They are kept as posted leaderboards are, with no period. A puzzle's lines are the players who have solved it.
ALTER TABLE posted_boards ADD COLUMN kind TEXT NOT NULL DEFAULT 'leaderboard';
-- The puzzle is stored whole, because a restored backup may not have it in stock.
ALTER TABLE posted_boards ADD COLUMN puzzle TEXT;

-- An attempt that was begun from a shared puzzle has that post's id, even once the post has gone. It is not rated.
ALTER TABLE puzzle_attempts ADD COLUMN post INTEGER;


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
