"""What the bot does: each handler turns a request into a reply, and never talks to Discord itself."""
