"""Programs that make the data that ships with the bot. They are run by hand, and are not part of the wheel."""
