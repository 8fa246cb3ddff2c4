"""What any busy asyncio program needs. It knows nothing of cards."""
