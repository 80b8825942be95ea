"""A large job whose process is killed says so, and works at the next try."""

import psutil
from playwright.sync_api import expect

from tools.benchmark.files import table_file
from tools.harness import DRAWN


def upload_and_kill_the_worker(page, server, file):
    page.locator("input[type=file]").set_input_files(file)
    process = psutil.Process(server.pid)
    while not (workers := process.children()):
        assert not page.locator(DRAWN).count(), "The job was done without a worker."
    workers[0].kill()
    expect(page.get_by_text("The work was interrupted")).to_be_visible()


def test_an_interrupted_reading_asks_for_the_file_again(visit, server):
    page, file = visit("your_data").page, table_file(100_000, seed=1)
    upload_and_kill_the_worker(page, server, file)
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(DRAWN).first).to_be_attached(timeout=60_000)


def test_an_interrupted_fit_can_be_tried_again(visit, server):
    page = visit("your_data?degree=6").page
    upload_and_kill_the_worker(page, server, table_file(40_000, seed=1))
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(DRAWN).first).to_be_attached(timeout=60_000)
