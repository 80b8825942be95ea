"""Regenerate the README's animations, of cards, practice and a live class: python -m tools.picture"""

import io
from random import Random

from PIL import Image
from playwright.sync_api import Browser, Page

from lib.lesson_kit.problems import BETWEEN, read_asked, step_to_mark
from tools import cards, harness

SIMULATED_LEARNERS = 12


class Film:
    def __init__(self, page: Page, scale: float = 1) -> None:
        self.page, self._scale, self._shots = page, scale, list[tuple[Image.Image, int]]()

    def shoot(self, shown_for: int = 90, after: int = 150) -> None:
        self.page.wait_for_timeout(after)
        picture = Image.open(io.BytesIO(self.page.screenshot(animations="disabled"))).convert("RGB")
        size = round(picture.width * self._scale), round(picture.height * self._scale)
        self._shots.append((picture.resize(size, Image.Resampling.LANCZOS), shown_for))

    def pause(self, shown_for: int = 1800) -> None:
        self.shoot(shown_for, after=2000)

    def press(self, name: str) -> None:
        self.page.get_by_role("button", name=name, exact=True).click()
        self.page.mouse.move(0, 0)
        self.pause()

    def drag(self, handle: int, across: float, steps: int = 8) -> None:
        box = self.page.locator(".bl-handle").nth(handle).bounding_box()
        assert box
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        for step in range(1, steps + 1):
            self.page.mouse.move(x + across * step / steps, y)
            self.shoot()
        self.page.mouse.up()

    def save(self, name: str) -> None:
        first, *rest = (picture.quantize(method=Image.Quantize.FASTOCTREE) for picture, _ in self._shots)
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


def _practising(film: Film, url: str) -> None:
    page = film.page
    for skill, is_right in (("probability", False), ("boxes", True), ("findline", True)):
        page.goto(f"{url}/practice?skill={skill}")
        page.locator("[name=typed]").first.wait_for()
        film.pause(2600)
        stored = page.evaluate("JSON.parse(localStorage.getItem('boundary-lab-results'))")
        asked = read_asked(stored[f"asked {page.locator('.bl[data-card]').get_attribute('data-card')} 0"]["value"])
        assert asked
        step = step_to_mark(asked)
        numbers = (step.solution if is_right else step.wrong_answers[0]).split(BETWEEN)
        for field, number in zip(page.locator("[name=typed]").all(), numbers, strict=True):
            field.fill(number)
            film.shoot(500)
        film.press("Check")
        film.shoot(2000)
    film.save("practice.gif")


def _jump(teacher: Page, slide: str) -> None:
    teacher.get_by_role("button", name="Jump").click()
    teacher.locator(f"#bl-contents [data-jump='{slide}']").click()
    teacher.locator(f".bl[data-card='{slide.replace('.', '/')}']").wait_for()
    teacher.locator(".bl-clock").click()  # a jump is no reason to be behind


def _in_a_room(browser: Browser, url: str) -> None:
    teacher, random = browser.new_page(viewport={"width": 1280, "height": 720}), Random(0)
    film = Film(teacher, scale=0.625)
    teacher.goto(f"{url}/workshop?plan=period&address=https://my-lab.streamlit.app")
    teacher.get_by_role("button", name="Start a live class").click()
    code = teacher.locator(".bl-code").inner_text()
    phones = [browser.new_page(viewport={"width": 390, "height": 700}) for _ in range(SIMULATED_LEARNERS)]
    for phone in phones:
        phone.goto(f"{url}/join?code={code}")
        phone.get_by_role("button", name="Join", exact=True).click()
        phone.locator(".bl-alias").wait_for()
    film.pause()
    _jump(teacher, "threshold.raise")
    for voted, phone in enumerate(phones):
        if voted % 6 == 0:
            film.pause(900)
        phone.locator("button.bl-option").nth(random.choice([0, 1, 2, 2, 2])).click()
    film.pause(900)
    film.press("Reveal")
    _jump(teacher, "start.tilt")
    for phone in phones:
        phone.locator(".bl[data-card='start/tilt'] .bl-handle").first.wait_for()
        for handle, across in ((0, random.gauss(-30, 14)), (1, random.gauss(28, 16))):
            Film(phone).drag(handle, across, steps=1)
    film.pause()
    for _ in ("all the lines", "one way"):
        teacher.keyboard.press("ArrowRight")
        film.pause(2400)
    film.save("class.gif")


def main() -> None:
    width, height = cards.SCREENS["phone"]
    with harness.serve() as server, harness.chromium() as browser:
        for scenes in (_on_a_phone, _practising):
            scenes(Film(browser.new_page(viewport={"width": width, "height": height})), server.url)
        _in_a_room(browser, server.url)


if __name__ == "__main__":
    main()
