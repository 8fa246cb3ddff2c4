-- Deal numbers are text because they exceed SQLite's integers. Days are ISO dates, and times are Unix seconds.

CREATE TABLE players (
    player INTEGER PRIMARY KEY,
    four_colours INTEGER NOT NULL,
    autoplay INTEGER NOT NULL,
    text_board INTEGER NOT NULL,
    coach INTEGER NOT NULL
);

-- What the solver found out about a deal.
CREATE TABLE deals (
    game TEXT NOT NULL,
    deal TEXT NOT NULL,
    verdict TEXT NOT NULL,
    par INTEGER,
    optimal INTEGER NOT NULL,
    hardness REAL NOT NULL,
    pool TEXT, -- the difficulty under which it is handed out, if it is
    day TEXT, -- on which it is the daily, if it is one
    searched REAL NOT NULL DEFAULT 0, -- seconds spent on improving a daily's par
    seen INTEGER NOT NULL DEFAULT 0, -- from then on a daily's par is fixed
    line TEXT NOT NULL,
    PRIMARY KEY (game, deal)
);
CREATE INDEX deals_by_pool ON deals (game, pool, deal) WHERE pool IS NOT NULL;
CREATE UNIQUE INDEX deals_by_day ON deals (day, game) WHERE day IS NOT NULL;

-- Days that have begun, so that a change of time zone cannot reopen one.
CREATE TABLE days (day TEXT PRIMARY KEY) WITHOUT ROWID;

-- No index covers a column that a tap changes, so a tap writes one page.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, since old buttons carry it
    player INTEGER NOT NULL,
    game TEXT NOT NULL,
    deal TEXT NOT NULL,
    day TEXT, -- set in an attempt at a daily
    private INTEGER NOT NULL,
    first INTEGER NOT NULL, -- the player's first game of its kind
    started_at REAL NOT NULL,
    touched_at REAL NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,
    outcome TEXT, -- won, late (a daily won after its day) or given-up
    assisted INTEGER NOT NULL DEFAULT 0,
    coached INTEGER NOT NULL DEFAULT 0, -- the coach was confirmed for this daily
    cost INTEGER NOT NULL DEFAULT 0,
    undos INTEGER NOT NULL DEFAULT 0,
    steps TEXT NOT NULL, -- each turn's moves, followed by a semicolon
    undone TEXT NOT NULL DEFAULT '',
    plan TEXT NOT NULL DEFAULT '' -- a winning line from the deal, which hints follow
);
CREATE INDEX games_by_player ON games (player);
CREATE INDEX games_by_deal ON games (player, game, deal);
CREATE UNIQUE INDEX one_attempt_per_daily ON games (player, day, game) WHERE day IS NOT NULL;

-- Keyed hashes of the attempts that players erased today, so that erasing buys no second attempt.
CREATE TABLE spent_attempts (mark TEXT PRIMARY KEY, day TEXT NOT NULL) WITHOUT ROWID;

-- A player's name in a server where they chose to appear.
CREATE TABLE members (
    player INTEGER NOT NULL,
    server INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (player, server)
) WITHOUT ROWID;

CREATE TABLE hidden (server INTEGER NOT NULL, player INTEGER NOT NULL, PRIMARY KEY (server, player)) WITHOUT ROWID;

-- The servers in which an attempt at a daily counts.
CREATE TABLE entries (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    server INTEGER NOT NULL,
    PRIMARY KEY (game_id, server)
) WITHOUT ROWID;

-- Dailies won on their day, stored in each server's order of rank.
CREATE TABLE results (
    server INTEGER NOT NULL,
    day TEXT NOT NULL,
    game TEXT NOT NULL,
    assisted INTEGER NOT NULL,
    cost INTEGER NOT NULL,
    undos INTEGER NOT NULL,
    seconds INTEGER NOT NULL,
    player INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (server, day, game, assisted, cost, undos, seconds, player)
) WITHOUT ROWID;
CREATE UNIQUE INDEX results_by_game ON results (game_id, server);

-- Running sums of results, so that long periods cost no more to show than one day.
CREATE TABLE totals (
    player INTEGER NOT NULL,
    server INTEGER NOT NULL,
    period TEXT NOT NULL, -- 2027-W05, 2027-02 or all
    game TEXT NOT NULL,
    points INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (player, server, period, game)
) WITHOUT ROWID;
CREATE INDEX totals_by_rank ON totals (server, period, game, points DESC, player, wins);

-- Unassisted wins of a deal in a server.
CREATE TABLE scores (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    server INTEGER NOT NULL,
    game TEXT NOT NULL,
    deal TEXT NOT NULL,
    cost INTEGER NOT NULL,
    player INTEGER NOT NULL,
    PRIMARY KEY (game_id, server)
) WITHOUT ROWID;
CREATE INDEX scores_by_deal ON scores (server, game, deal, cost);

-- Where each server wants its daily post, and how far the latest one got.
CREATE TABLE posts (
    server INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL,
    day TEXT NOT NULL,
    claimed_at REAL -- set from just before sending until the outcome is known
);
