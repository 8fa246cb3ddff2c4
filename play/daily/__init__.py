"""The dailies, and the calendar that opens and closes them."""
