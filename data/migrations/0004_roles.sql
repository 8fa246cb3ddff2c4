-- The champion's role.

-- From now on `champion` is a role that the bot made. A role that a manager named is taken back from those in `crowned`.
ALTER TABLE roles ADD COLUMN awards INTEGER NOT NULL DEFAULT 0; -- whether the champion's role is switched on
ALTER TABLE roles ADD COLUMN retry_at REAL; -- when to try again, if Discord did not let the role be moved
UPDATE roles SET awards = champion IS NOT NULL, champion = NULL, checked = NULL;
ALTER TABLE roles DROP COLUMN ceiling;
ALTER TABLE roles DROP COLUMN problem;


-- The daily post.

ALTER TABLE posts ADD COLUMN pings TEXT; -- owed, due or sent, as data/posts.py explains
UPDATE posts SET pings = 'sent' WHERE posted_at AND sends;

-- Every post that was ever sent. `posts` holds only the latest, and any older one that is waiting to be redrawn.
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

-- Whom each post has named or mentioned. The posts from before this format are redrawn once, to find that out.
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

-- A keyed hash of each player and each server whose data was erased, so that a restore can erase it again.
CREATE TABLE erasures (mark TEXT PRIMARY KEY, times INTEGER NOT NULL) WITHOUT ROWID;

-- The revision grows with each change that data/record.py copies out of the database.
CREATE TABLE record_revision (revision INTEGER NOT NULL);
INSERT INTO record_revision VALUES (0);
