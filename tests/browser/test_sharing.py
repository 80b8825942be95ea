"""Taking a scene elsewhere: links, frames and saved pictures."""

import io

from PIL import Image
from playwright.sync_api import expect

from tools import harness

ALL_IN_VIEW = """selector => [...document.querySelectorAll(selector)].every(node => {
    const box = node.getBoundingClientRect();
    return box.top >= 0 && box.bottom <= innerHeight + 1 && box.left >= 0 && box.right <= innerWidth;
})"""
CORE = ".bl-plot, .bl-slider, .bl-readouts"


def test_sharing_a_projector_view_with_hidden_controls(visit):
    learner = visit("boundary?b=-4").drawn()
    page = learner.page
    page.get_by_text("Share this scene").click()
    expect(page.get_by_text("phones can't open it")).to_be_visible()
    expect(page.get_by_alt_text("QR code of the link")).to_have_js_property("complete", True)
    assert page.get_by_alt_text("QR code of the link").bounding_box()["width"] > 500
    page.get_by_text("Projector view").click()
    learner.choose("Hide these controls", "Bias b")
    link = page.locator("[data-testid=stCode] code")
    expect(link).to_have_text(f"{learner.origin}/boundary?b=-4&view=projector&hide=b")

    projector = visit(link.inner_text()).drawn().settled()
    expect(projector.page.get_by_role("slider")).to_have_count(3)
    expect(projector.page.get_by_text("The mathematics")).to_have_count(0)
    assert projector.page.evaluate(ALL_IN_VIEW, CORE)
    projector.slider("Weight w₁").fill("2")
    assert projector.settled().link == {"w1": "2", "b": "-4", "view": "projector", "hide": "b"}
    assert projector.click("Reset").settled().link == {"b": "-4", "view": "projector", "hide": "b"}


def test_saving_a_figure_for_slides(visit):
    learner = visit("threshold", color_scheme="dark").drawn()
    learner.page.get_by_text("Save the figure").click()
    saved = {}
    for kind in ("SVG", "PNG"):
        with learner.page.expect_download() as download:
            learner.click(f"Save panel 1 as {kind}")
        saved[kind] = download.value.path().read_bytes()
    assert all(words in saved["SVG"] for words in (b"Bill length (mm)", b"Chinstrap", b"Mistake"))
    picture = Image.open(io.BytesIO(saved["PNG"])).convert("RGB")
    assert (picture.size, picture.getpixel((2, 2))) == ((1920, 1200), (255, 255, 255))


def test_under_a_url_prefix_and_inside_a_frame(visit, server):
    with harness.serve(prefix="course/lab") as prefixed:
        learner = visit("", on=prefixed).drawn()
        learner.open(f"{server.url}/_stcore/health").page.set_content(
            f'<iframe width="1200" height="700" src="{prefixed.url}/threshold?embed=true"></iframe>'
        )
        frame = learner.page.frame_locator("iframe")
        frame.get_by_role("slider", name="Threshold").fill("0.3")
        expect(frame.locator(".bl-readouts dd").first).to_have_text("3")
        frame.get_by_text("Share this scene").click()
        expect(frame.locator("[data-testid=stCode] code")).to_have_text(f"{prefixed.url}/threshold?threshold=0.3")
        learner.page.close()
