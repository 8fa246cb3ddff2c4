"""The deals with which a player has had help."""

from data.database import Sql


async def add(sql: Sql, player: int, game: str, deal: int, *, hinted: bool) -> None:
    """The player's open games of that deal become assisted, as their later ones will be."""
    which = player, game, str(deal)
    await sql.all(
        "INSERT INTO helped VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET hinted = hinted OR excluded.hinted",
        [*which, hinted],
    )
    await sql.all(
        """UPDATE games SET assisted = 1
        WHERE player = ? AND game = ? AND deal = ? AND outcome IS NULL AND kind IS NOT 'lesson'""",
        which,
    )


async def has_had_hint(sql: Sql, player: int) -> bool:
    return bool(await sql.one("SELECT 1 FROM helped WHERE player = ? AND hinted LIMIT 1", [player]))
