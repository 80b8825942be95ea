"""Regenerate the README's animation of cards on a phone: python -m tools.picture"""

import io

from PIL import Image
from playwright.sync_api import Page

from tools import cards, harness


class Film:
    def __init__(self, page: Page) -> None:
        self.page, self._shots = page, list[tuple[Image.Image, int]]()

    def shoot(self, shown_for: int = 90, after: int = 150) -> None:
        self.page.wait_for_timeout(after)
        self._shots.append((Image.open(io.BytesIO(self.page.screenshot())).convert("RGB"), shown_for))

    def pause(self, shown_for: int = 1800) -> None:
        self.shoot(shown_for, after=2000)

    def press(self, name: str) -> None:
        self.page.get_by_role("button", name=name, exact=True).click()
        self.page.mouse.move(0, 0)
        self.pause()

    def drag(self, handle: int, across: float) -> None:
        box = self.page.locator(".bl-handle").nth(handle).bounding_box()
        assert box
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        for step in range(1, 9):
            self.page.mouse.move(x + across * step / 8, y)
            self.shoot()
        self.page.mouse.up()

    def save(self, name: str) -> None:
        first, *rest = (picture.quantize(128, dither=Image.Dither.NONE) for picture, _ in self._shots)
        durations = [shown_for for _, shown_for in self._shots]
        first.save(harness.ROOT / "docs" / name, save_all=True, append_images=rest, duration=durations, loop=0)


def _on_a_phone(film: Film, url: str) -> None:
    film.page.goto(f"{url}/?learn=tilt")
    film.page.locator(harness.DRAWN).first.wait_for(state="attached")
    film.pause()
    film.drag(1, 35)
    film.drag(0, -38)
    film.pause()
    film.press("Next")
    film.press("Between 1 and 10")
    film.page.goto(f"{url}/threshold?learn=raise")
    film.pause()
    film.press("More than now")
    film.drag(0, -60)
    film.pause()
    film.save("cards.gif")


def main() -> None:
    width, height = cards.SCREENS["phone"]
    with harness.serve() as server, harness.chromium() as browser:
        _on_a_phone(Film(browser.new_page(viewport={"width": width, "height": height})), server.url)


if __name__ == "__main__":
    main()
