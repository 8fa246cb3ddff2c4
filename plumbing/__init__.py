"""Tools that any busy asyncio program needs. They know nothing of solitaire."""
