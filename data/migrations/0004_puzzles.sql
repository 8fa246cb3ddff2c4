-- The stock of puzzles.

-- Only a puzzle with a theme is in the stock. A player's mistake has none, and neither has a retired puzzle.
ALTER TABLE puzzles ADD COLUMN theme TEXT;
-- When the puzzle was last given to anyone, or 0 if it never was.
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
