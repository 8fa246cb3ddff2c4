"""Cards, rules, deals, games in play and the solver. No Discord, SQL or pixels."""
