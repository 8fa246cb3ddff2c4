-- Games.

-- The lost lines of play that Go back or a hint led a player away from, so that a review can go over them.
CREATE TABLE dead_ends (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL, -- A later one has a higher number.
    steps TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

-- Every public board's message is now stored, so that the board follows its game after a restart.
ALTER TABLE shared_boards RENAME TO board_messages;
ALTER TABLE board_messages ADD COLUMN language TEXT NOT NULL DEFAULT 'en_GB'; -- Its player has this one in Discord.

ALTER TABLE matches RENAME COLUMN card TO message;

-- The puzzles that follow a lesson are numbered from 1, and are not rated. Any other has 0.
ALTER TABLE puzzle_attempts ADD COLUMN warm_up INTEGER NOT NULL DEFAULT 0;
