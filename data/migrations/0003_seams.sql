-- Names, matches and results.

-- A player has one name in each place, and only `members` holds it. Outside a server, a channel's id stands in for one.
INSERT OR IGNORE INTO members
SELECT player, coalesce(server, channel), name FROM entrants JOIN matches ON id = match ORDER BY match DESC;
INSERT OR IGNORE INTO members
SELECT movers.player, coalesce(server, channel), name FROM movers JOIN games ON id = game_id ORDER BY game_id DESC;
INSERT OR IGNORE INTO members SELECT player, coalesce(server, channel), name FROM links ORDER BY made_at DESC;
ALTER TABLE entrants DROP COLUMN name;
ALTER TABLE movers DROP COLUMN name;
ALTER TABLE movers DROP COLUMN server;
ALTER TABLE links DROP COLUMN name;

-- The message of a shared board, so that a name can be taken off it after a restart.
CREATE TABLE shared_boards (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    server INTEGER,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL
);

-- A player's choice of the coach for one game, which goes before their setting.
CREATE TABLE coaching (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player INTEGER NOT NULL,
    is_on INTEGER NOT NULL,
    PRIMARY KEY (game_id, player)
) WITHOUT ROWID;
CREATE INDEX coaching_by_player ON coaching (player);
INSERT INTO coaching SELECT id, player, 1 FROM games WHERE coached AND outcome IS NULL;
ALTER TABLE games DROP COLUMN coached;

-- The win that opened a challenge which is still open becomes its author's attempt, and is as secret as the others.
UPDATE games SET kind = 'match' WHERE id IN (SELECT game_id FROM entrants JOIN matches ON id = match WHERE NOT closed);
ALTER TABLE matches DROP COLUMN finishers;

-- Time used to part equal results. New ones have 0 here, and closed days keep their order.
ALTER TABLE results RENAME COLUMN seconds TO tiebreak;
-- Only the bot's first start can tell whether the last day on record is still open, which it does by noting that day.
CREATE TABLE timed_results AS SELECT DISTINCT server, day FROM results WHERE day >= (SELECT max(day) FROM days);
CREATE TRIGGER day_begun BEFORE INSERT ON days WHEN EXISTS (SELECT 1 FROM timed_results) BEGIN
    UPDATE results SET tiebreak = 0 WHERE (server, day) IN (SELECT * FROM timed_results WHERE day >= new.day);
    UPDATE posts SET changes = changes + 1 WHERE day = new.day;
    DELETE FROM timed_results;
END;


-- Puzzles.

CREATE TABLE puzzles (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    deal TEXT NOT NULL,
    rating REAL NOT NULL,
    doubt REAL NOT NULL, -- the rating's standard deviation
    owner INTEGER, -- if it is a player's own mistake, which nobody else is given
    due TEXT, -- the day from which a mistake comes back, until it is solved
    content TEXT NOT NULL -- as engine/puzzles/puzzle.py writes it
);
CREATE INDEX puzzles_by_rating ON puzzles (game, rating, deal) WHERE owner IS NULL;
CREATE UNIQUE INDEX mistakes ON puzzles (owner, game, deal) WHERE owner IS NOT NULL;

-- Each has a game of the kind 'puzzle'.
CREATE TABLE puzzle_attempts (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    player INTEGER NOT NULL,
    puzzle INTEGER NOT NULL, -- never deleted before its attempts
    solved INTEGER, -- at the first try, once that is decided
    rating REAL, -- the player's after a rated one, and what it gained or lost
    change REAL
);
CREATE INDEX puzzle_attempts_by_player ON puzzle_attempts (player);

CREATE TABLE puzzle_ratings (
    player INTEGER PRIMARY KEY,
    rating REAL NOT NULL,
    doubt REAL NOT NULL,
    attempts INTEGER NOT NULL
);

-- The servers in which a player has played puzzles.
CREATE TABLE ladder (
    player INTEGER NOT NULL,
    server INTEGER NOT NULL,
    rating INTEGER, -- once it has settled
    PRIMARY KEY (player, server)
) WITHOUT ROWID;
CREATE INDEX ladder_by_rating ON ladder (server, rating DESC, player) WHERE rating IS NOT NULL;


-- The daily post.

CREATE TABLE post_settings (
    server INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL,
    hour INTEGER NOT NULL DEFAULT 0,
    is_on INTEGER NOT NULL DEFAULT 1,
    refusals INTEGER NOT NULL DEFAULT 0 -- days in a row on which it could not be sent
);
INSERT INTO post_settings SELECT server, channel, hour, 1, refusals FROM posts;

-- Each server's latest posts, one for a day.
CREATE TEMP TABLE old_posts AS SELECT * FROM posts;
DROP TABLE posts;
CREATE TABLE posts (
    server INTEGER NOT NULL,
    day TEXT NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER, -- once it is sent, and until it is deleted
    sends INTEGER NOT NULL DEFAULT 0, -- how many messages it has had, so that each gets a nonce of its own
    posted_at REAL NOT NULL DEFAULT 0, -- it mentions those who had asked by then
    pictured INTEGER NOT NULL DEFAULT 1, -- unless its picture was refused
    closed INTEGER NOT NULL DEFAULT 0, -- it shows its day as over
    shown TEXT, -- a fingerprint of what it says, if that is known
    changes INTEGER NOT NULL DEFAULT 1, -- to anything that it may show, as triggers count them
    drawn INTEGER NOT NULL DEFAULT 0, -- how many of those it shows
    tried_at REAL NOT NULL DEFAULT 0,
    pause REAL, -- the seconds from then until it may be tried again, or NULL for never
    claimed_at REAL, -- set from just before sending until the outcome is known
    problem TEXT, -- why the latest try failed, as a trouble's name
    PRIMARY KEY (server, day)
) WITHOUT ROWID;
INSERT INTO posts (server, day, channel, message, sends, posted_at, pictured, tried_at, pause, claimed_at, problem)
SELECT server, day, channel, message, message IS NOT NULL, posted_at, pictured, coalesce(claimed_at, edited_at),
    CASE WHEN message IS NOT NULL THEN 60 WHEN claimed_at IS NOT NULL THEN 15 END,
    iif(problem IS NULL, claimed_at, NULL), problem
FROM old_posts WHERE day != ''; -- format 1 blanked it to try again
DROP TABLE old_posts;

-- Play changes no post of an earlier day.
DROP TRIGGER entry_added;
CREATE TRIGGER entry_added AFTER INSERT ON entries WHEN new.day IS NOT NULL
BEGIN UPDATE posts SET changes = changes + 1 WHERE server = new.server AND day = new.day; END;
DROP TRIGGER result_added;
CREATE TRIGGER result_added AFTER INSERT ON results
BEGIN UPDATE posts SET changes = changes + 1 WHERE server = new.server AND day >= new.day; END;


-- Days and ids.

-- What a save adds to a game's revision. It and these counters are set in data/files.py, so that a restore repeats neither.
ALTER TABLE games ADD COLUMN stride INTEGER NOT NULL DEFAULT 1;
INSERT INTO sqlite_sequence SELECT column1, 0 FROM (VALUES ('games'), ('matches'))
WHERE column1 NOT IN (SELECT name FROM sqlite_sequence);


-- Points, medals and squares.

-- Undos part equal points. Stored totals have none, so every closed period keeps its order and its champions.
ALTER TABLE totals ADD COLUMN undos INTEGER NOT NULL DEFAULT 0;
DROP INDEX totals_by_rank;
CREATE INDEX totals_by_rank ON totals (server, period, game, points DESC, undos, player, wins);

-- The medals that were earned while each daily counted, and not each day.
CREATE TABLE awarded_medals (
    player INTEGER NOT NULL,
    month TEXT NOT NULL, -- its first day
    medal TEXT NOT NULL,
    PRIMARY KEY (player, month)
) WITHOUT ROWID;
INSERT INTO awarded_medals
SELECT player, date(day, 'start of month'), iif(count(*) >= 25, 'gold', iif(count(*) >= 15, 'silver', 'bronze'))
FROM games NOT INDEXED WHERE day IS NOT NULL AND outcome IN ('won', 'late') GROUP BY 1, 2 HAVING count(*) >= 5;

-- What the solver has proven about a finished daily: a letter for each paid move, and the turns of a win that cost.
CREATE TABLE markings (game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, squares TEXT NOT NULL);
CREATE TABLE costly_turns (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    turns INTEGER NOT NULL, -- played before it
    decision TEXT NOT NULL,
    cost INTEGER NOT NULL,
    PRIMARY KEY (game_id, turns)
) WITHOUT ROWID;
CREATE TRIGGER game_marked AFTER INSERT ON markings BEGIN
    UPDATE posts SET changes = changes + 1
    WHERE (server, day) IN (SELECT server, day FROM results WHERE game_id = new.game_id);
END;

-- Servers.

-- Those that the bot has been a member of. One that only has players with a user install is never here.
CREATE TABLE servers (
    server INTEGER PRIMARY KEY,
    application INTEGER NOT NULL, -- whose bot was there last
    joined_at REAL NOT NULL, -- by Discord's clock
    absent REAL NOT NULL DEFAULT 0 -- seconds for which that bot has since run without it
);

-- A server that was joined before an upgrade or a restore gets no welcome.
CREATE TABLE welcoming (since REAL NOT NULL);
INSERT INTO welcoming SELECT iif(EXISTS (SELECT 1 FROM days), strftime('%s'), 0);

ALTER TABLE post_settings ADD COLUMN zone TEXT; -- of its hour, unless that is the bot's

CREATE TABLE roles (
    server INTEGER PRIMARY KEY,
    mention INTEGER,
    since REAL, -- the posts from then on mention it
    champion INTEGER,
    ceiling INTEGER, -- the highest role of the manager who named the champion's, unless they own the server
    checked TEXT, -- the day on which the champion's role was last put right
    problem TEXT -- why it could not be, as a trouble's name
);

-- Who may have been given the champion's role. Discord lists a role's members only with a privileged intent.
CREATE TABLE crowned (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    role INTEGER NOT NULL,
    PRIMARY KEY (server, player, role)
) WITHOUT ROWID;

CREATE TRIGGER champion_erased AFTER DELETE ON members
BEGIN UPDATE roles SET checked = NULL WHERE server = old.server; END;
CREATE TRIGGER champion_hidden AFTER INSERT ON hidden
BEGIN UPDATE roles SET checked = NULL WHERE server = new.server; END;
CREATE TRIGGER champion_unhidden AFTER DELETE ON hidden
BEGIN UPDATE roles SET checked = NULL WHERE server = old.server; END;


-- Languages, each as a code such as pt_BR.

CREATE TABLE player_languages (player INTEGER PRIMARY KEY, chosen TEXT); -- which goes before Discord's

CREATE TABLE server_languages (
    server INTEGER PRIMARY KEY,
    chosen TEXT, -- in the panel, which goes before its own
    own TEXT -- what a Community server reports, or else that of the manager who set the bot up
);
INSERT INTO server_languages SELECT server, NULL, 'en_GB' FROM post_settings;

CREATE TRIGGER language_given AFTER INSERT ON server_languages
BEGIN UPDATE posts SET changes = changes + 1 WHERE server = new.server AND NOT closed; END;
CREATE TRIGGER language_changed AFTER UPDATE ON server_languages
BEGIN UPDATE posts SET changes = changes + 1 WHERE server = new.server AND NOT closed; END;

ALTER TABLE matches ADD COLUMN language TEXT NOT NULL DEFAULT 'en_GB'; -- its card's, where no server's is stored
ALTER TABLE links ADD COLUMN language TEXT NOT NULL DEFAULT 'en_GB'; -- its player's in Discord

-- Format 2 stored a sentence. A trouble's name, as in play/server/troubles.py, is followed by any error's number.
UPDATE posts SET problem = CASE
    WHEN problem LIKE '%in trouble (error %' THEN 'OUTAGE ' || rtrim(substr(problem, instr(problem, '(') + 7), ')')
    WHEN problem LIKE '%refused it (error %' THEN 'REFUSED ' || rtrim(substr(problem, instr(problem, '(') + 7), ')')
    WHEN problem LIKE '%no longer exists' THEN 'CHANNEL_GONE'
    WHEN problem LIKE '%Send Messages%' THEN 'NO_ACCESS'
    WHEN problem LIKE '%limited uploads%' THEN 'UPLOADS_LIMITED'
    WHEN problem LIKE '%refused the picture' THEN 'PICTURE_FILTERED'
    WHEN problem LIKE '%AutoMod%' THEN 'AUTOMOD'
    ELSE 'UNREACHABLE'
END WHERE problem IS NOT NULL;


-- Erasing.

-- Players whose rows are being deleted, a few at a time. Whatever leaves out the hidden leaves them out too.
CREATE TABLE erasing (player INTEGER PRIMARY KEY);

-- So that all of a server's can be found, and not only those with a day.
DROP INDEX entries_by_day;
CREATE INDEX entries_by_day ON entries (server, day, player);
