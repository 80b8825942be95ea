"""Regenerate the README's animation: python -m tools.picture"""

import io

from PIL import Image

from tools import harness

THRESHOLDS = [*range(50, 9, -5), *range(15, 91, 5), *range(85, 50, -5)]


def main() -> None:
    pictures: list[Image.Image] = []
    with harness.serve() as server, harness.chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 690})
        page.goto(f"{server.url}/threshold")
        for hundredths in THRESHOLDS:
            page.get_by_role("slider", name="Threshold").fill(str(hundredths / 100))
            page.wait_for_timeout(400 if pictures else 2000)
            pictures.append(
                Image.open(io.BytesIO(page.screenshot())).convert("RGB").resize((960, 518), Image.Resampling.LANCZOS)
            )
    first, *rest = (
        picture.quantize(palette=pictures[0].quantize(128), dither=Image.Dither.NONE) for picture in pictures
    )
    first.save(harness.ROOT / "docs" / "threshold.gif", save_all=True, append_images=rest, duration=160, loop=0)


if __name__ == "__main__":
    main()
