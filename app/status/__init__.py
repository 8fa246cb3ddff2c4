"""`solitaire status`: how the bot is running, and how it is played. It names nobody."""
