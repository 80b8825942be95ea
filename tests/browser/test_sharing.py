"""Taking a scene elsewhere: links, frames and saved pictures."""

import io
import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tools import harness

ALL_IN_VIEW = """selector => [...document.querySelectorAll(selector)].every(node => {
    const box = node.getBoundingClientRect();
    return box.top >= 0 && box.bottom <= innerHeight + 1 && box.left >= 0 && box.right <= innerWidth;
})"""
CODE = "[data-testid=stCode] code"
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
    link = page.locator(CODE).first
    expect(link).to_have_text(f"{learner.origin}/boundary?b=-4&view=projector&hide=b")

    projector = visit(link.inner_text()).drawn().settled()
    expect(projector.page.get_by_role("slider")).to_have_count(3)
    expect(projector.page.get_by_text("The mathematics")).to_have_count(0)
    assert projector.page.evaluate(ALL_IN_VIEW, CORE)
    projector.slider("Weight w₁").fill("2")
    assert projector.settled().link == {"w1": "2", "b": "-4", "view": "projector", "hide": "b"}
    assert projector.click("Reset").settled().link == {"b": "-4", "view": "projector", "hide": "b"}


def test_share_keeps_what_the_link_hides_and_remembers_its_choices(visit):
    learner = visit("boundary?hide=w1").drawn()
    page, link = learner.page, learner.page.locator(CODE).first
    page.get_by_text("Share this scene").click()
    expect(link).to_have_text(f"{learner.origin}/boundary?hide=w1")
    page.get_by_label("The app's public address").fill("https://lab.example/workshop?plan=90")
    page.get_by_text("Projector view").click()
    learner.choose("Hide these controls", "Bias b")
    page.keyboard.press("Escape")
    page.get_by_text("Share this scene").click()
    expect(link).to_have_count(0)
    learner.settled().page.get_by_text("Share this scene").click()
    expect(link).to_have_text("https://lab.example/boundary?view=projector&hide=w1,b")


def test_a_copy_button_works_where_the_browser_offers_no_clipboard(visit):
    learner = visit("_stcore/health")
    page = learner.page
    page.add_init_script("delete Navigator.prototype.clipboard")  # as on plain http
    learner.open("boundary?b=-4").drawn().page.get_by_text("Share this scene").click()
    learner.settled().page.locator(CODE).first.hover()
    page.get_by_role("button", name="Copy to clipboard").first.click()
    field = page.get_by_label("The app's public address")
    field.clear()
    field.press("ControlOrMeta+v")
    expect(field).to_have_value(f"{learner.origin}/boundary?b=-4")


def test_saving_a_figure_for_slides(visit):
    learner = visit("threshold?threshold=0.3", color_scheme="dark").drawn()
    learner.page.get_by_text("Save the figure").click()
    saved = []
    for label in ("Save panel 1 as SVG", "Save panel 1 as PNG", "Save panel 2 as PNG"):
        with learner.page.expect_download() as download:
            learner.click(label)
        saved.append((download.value.suggested_filename, download.value.path().read_bytes()))
    assert len({name for name, _ in saved}) == 3
    assert all(re.fullmatch(r"threshold_\w+_threshold_0\.3\.(svg|png)", name) for name, _ in saved)
    assert all(words in saved[0][1] for words in (b"Bill length (mm)", b"Chinstrap", b"Mistake"))
    key = learner.page.locator(".bl-key").first
    assert key.locator("span").inner_text().encode() in saved[0][1]
    assert saved[0][1].count(b'class="shape-group"') == key.locator("b").count() > 0
    for _, content in saved[1:]:
        picture = np.asarray(Image.open(io.BytesIO(content)).convert("L"))
        assert picture.shape == (1200, 1920)
        assert min(edge.min() for edge in (picture[:8], picture[-8:], picture[:, :8], picture[:, -8:])) == 255


def test_the_embed_code_works_in_a_page_on_the_same_host_and_under_a_url_prefix(visit):
    with harness.serve(prefix="course/lab") as prefixed:
        learner = visit("threshold?threshold=0.9", on=prefixed).drawn()
        learner.page.get_by_text("Share this scene").click()
        embed = learner.page.locator(CODE).nth(1).inner_text()
        learner.open("_stcore/health").page.set_content(embed)
        frame = learner.page.frame_locator("iframe")
        slider = frame.get_by_role("slider", name="Threshold")
        expect(slider).to_have_value("0.9")
        slider.fill("0.3")
        expect(frame.locator(".bl-readouts dd").first).to_have_text("3")
        frame.get_by_text("Share this scene").click()
        expect(frame.locator(CODE).first).to_have_text(f"{prefixed.url}/threshold?threshold=0.3")
        learner.page.close()
