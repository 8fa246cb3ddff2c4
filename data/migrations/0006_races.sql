-- Shared puzzles and posted stats.

-- They are kept as posted leaderboards are, with no period. A puzzle's lines are the players who have solved it.
ALTER TABLE posted_boards ADD COLUMN kind TEXT NOT NULL DEFAULT 'leaderboard';
-- The puzzle is stored whole, because a restored backup may not have it in stock.
ALTER TABLE posted_boards ADD COLUMN puzzle TEXT;

-- An attempt that was begun from a shared puzzle has that post's id, even once the post has gone. It is not rated.
ALTER TABLE puzzle_attempts ADD COLUMN post INTEGER;
