"""Film the README's animation in the demo: python -m benchmarks.animation"""

import asyncio
import re
from io import BytesIO

from PIL import Image
from playwright.async_api import Page

from benchmarks.controls import demo_on_a_phone

TARGET = "docs/images/first-minutes.gif"
STEP_MS, PAUSE_MS = 1500, 3000


async def film(page: Page) -> list[tuple[Image.Image, int]]:
    """The welcome, the lesson tap by tap, and then today's Mini: each picture, and how long it stays."""
    frames = []

    async def shoot(milliseconds: int) -> None:
        await asyncio.sleep(1)
        frames.append((Image.open(BytesIO(await page.screenshot())).convert("RGB"), milliseconds))

    await page.get_by_role("button", name="Learn").wait_for()
    await shoot(PAUSE_MS)
    await page.get_by_role("button", name="Learn").click()
    last = page.locator(".message").last
    marked = last.get_by_role("button", name=re.compile("💡"))
    await marked.wait_for()
    await asyncio.sleep(15)  # for the cards' emoji, which the bot uploads in the background
    await last.get_by_role("button", name="Menu").click()
    await last.get_by_role("button", name=re.compile("Back")).click()
    await marked.wait_for()
    while await marked.count():
        await shoot(STEP_MS)
        await marked.click()
        await asyncio.sleep(1)
    await shoot(PAUSE_MS)
    await last.get_by_role("button", name="Play today's Mini").click()
    await shoot(PAUSE_MS)
    return frames


async def main() -> None:
    async with demo_on_a_phone() as page:
        pictures, durations = zip(*await film(page), strict=True)
    first, *rest = (picture.quantize(method=Image.Quantize.FASTOCTREE) for picture in pictures)
    first.save(TARGET, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    asyncio.run(main())
