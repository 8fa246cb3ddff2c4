"""What the solver reports about deals and games, and the points that a win earns."""
