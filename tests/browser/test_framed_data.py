"""Your own data inside a frame: another site's, where uploads can't work, and the app's own site's, where they do."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from lib.lesson_kit.links import embed_code
from tests.your_data.tables import simulated
from tools.harness import DRAWN

OWN_TAB = "open this page in its own tab"
CELLS = simulated().to_csv(index=False)
FILE = {"name": "mine.csv", "mimeType": "text/csv", "buffer": CELLS.encode()}


@pytest.fixture
def course_page(browser, server):
    """A page on localhost, which to a browser is another site than the app's 127.0.0.1."""

    class Course(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(embed_code(f"{server.url}/your_data?threshold=0.3", "Your own data").encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Course) as site, browser.new_context() as context:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        page = context.new_page()
        page.goto(f"http://localhost:{site.server_port}")
        yield page
        site.shutdown()


def test_another_sites_frame_offers_a_tab_in_which_uploads_work(course_page, server):
    frame = course_page.frame_locator("iframe")
    with course_page.context.expect_page() as opened:
        frame.get_by_role("link", name=OWN_TAB).click()
    expect(frame.locator("input[type=file]")).to_have_count(0)
    tab = opened.value
    tab.locator("input[type=file]").set_input_files(FILE)
    expect(tab.locator(DRAWN).first).to_be_attached()
    expect(tab).to_have_url(f"{server.url}/your_data?threshold=0.3")
    expect(tab.get_by_text(OWN_TAB)).to_have_count(0)


def test_samples_and_pasted_cells_work_in_another_sites_frame(course_page):
    frame = course_page.frame_locator("iframe")
    expect(frame.get_by_role("link", name=OWN_TAB)).to_be_visible()
    frame.get_by_role("button", name="Penguins").click()
    expect(frame.locator(DRAWN).first).to_be_attached()
    frame.get_by_role("button", name="Paste").click()
    frame.get_by_label("Cells copied from a spreadsheet").fill(CELLS)
    frame.get_by_role("button", name="Use these cells").click()
    expect(frame.get_by_text("Using Pasted cells")).to_be_visible()
    expect(frame.get_by_role("link", name=OWN_TAB)).to_be_visible()
    expect(frame.locator("input[type=file]")).to_have_count(0)


@pytest.mark.parametrize("origin", ["the app's own, as on Community Cloud", "another of the same site"])
def test_a_frame_on_the_apps_own_site_takes_uploads(course_page, server, origin):
    if "own" in origin:
        course_page.goto(f"{server.url}/_stcore/health")
        course_page.set_content(embed_code(f"{server.url}/your_data", "Your own data"))
    else:
        course_page.goto(course_page.url.replace("localhost", "127.0.0.1"))
    frame = course_page.frame_locator("iframe")
    frame.locator("input[type=file]").set_input_files(FILE)
    expect(frame.locator(DRAWN).first).to_be_attached()
    expect(frame.get_by_text(OWN_TAB)).to_have_count(0)
