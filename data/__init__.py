"""SQLite: the migrations and every query."""
