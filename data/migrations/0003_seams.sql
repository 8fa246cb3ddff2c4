-- Names, matches and results.


-- The daily post.


-- Days and ids.

-- What a save adds to a game's revision. It and these counters are set in data/files.py, so that a restore repeats neither.
ALTER TABLE games ADD COLUMN stride INTEGER NOT NULL DEFAULT 1;
INSERT INTO sqlite_sequence SELECT column1, 0 FROM (VALUES ('games'), ('matches'))
WHERE column1 NOT IN (SELECT name FROM sqlite_sequence);
