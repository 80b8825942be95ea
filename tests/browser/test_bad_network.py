import re
import sys
import time

import pytest
from playwright.sync_api import expect

from lib.lessons.polynomial.views import PENALTIES, Curves, fitted
from tests.browser.test_editing import FOUR, at, points
from tools import harness
from tools.network import relay

# Notes a value on every frame that the browser paints.
RECORD = """read => {
    window.seen = [];
    const value = eval(read);
    (function note() { seen.push(value()); requestAnimationFrame(note); })();
}"""


def test_a_late_reply_never_pulls_a_slider_or_its_readout_backwards(visit, server):
    with relay(server) as slow:
        learner = visit("boundary", on=slow).drawn().settled()
        page = learner.page
        page.evaluate(RECORD, "() => [...document.querySelectorAll('.bl-slider input')].map(s => +s.value)")
        for _ in range(5):
            for name in ("Weight w₁", "Bias"):
                learner.slider(name).press("ArrowRight")
                page.wait_for_timeout(140)  # the hand's pace, so that replies land between presses
        expect(page).to_have_url(re.compile(r"w1=1\.5&b=-1\.75$"))
        expect(learner.readout("Boundary")).to_have_text("1.5x₁ + x₂ − 1.75 = 0")
        for values in zip(*page.evaluate("seen"), strict=True):
            assert list(values) == sorted(values)
        page.close()


def test_a_drag_needs_no_round_trips_once_its_frames_are_there(visit, server):
    with relay(server) as slow:
        learner = visit("threshold", on=slow).drawn()
        drag = learner.settled().take("Threshold")
        for share, mistakes in ((9 / 98, "21"), (29 / 98, "3"), (89 / 98, "17")):
            drag(share)
            assert learner.readout("Mistakes").inner_text() == mistakes
        learner.page.close()


def test_a_drag_that_refits_at_every_stop_needs_no_round_trips_either(visit, server):
    with relay(server) as slow:
        learner = visit("polynomial?part=fit&degree=9", on=slow).drawn().settled()
        drag = learner.take("Penalty")
        learner.settled()
        for stop in (4, 9, 15):
            drag(stop / (len(PENALTIES) - 1))
            shown = learner.readout("Held-out loss").inner_text()
            assert shown == fitted(Curves(part="fit", degree=9, penalty=PENALTIES[stop])).readouts["Held-out loss"]
        learner.page.close()


def test_a_late_reply_never_pulls_a_point_backwards(visit, server):
    with relay(server) as slow:
        learner = visit(FOUR, on=slow).drawn().settled()
        page = learner.page
        page.evaluate(RECORD, "() => parseFloat(document.querySelector('.bl-grip').style.left)")
        page.mouse.move(*at(learner, 1.3 / 5.6, 1.3 / 5.6))
        for share in (0.4, 0.6, 0.8):
            page.mouse.down()
            page.mouse.move(*at(learner, share, 1.3 / 5.6), steps=12)
            page.mouse.up()
        expect(page).to_have_url(re.compile(r"points=4\.[12]"))
        seen = page.evaluate("seen")  # once, for it grows with every frame
        assert len(points(learner)) == 4 and seen == sorted(seen)
        page.close()


def test_a_drag_keeps_two_requests_under_way_and_ends_where_the_hand_let_go(visit, server):
    def note(kind):
        return lambda frame: traffic.extend((kind, int(serial)) for serial in re.findall(rb'"serial":(\d{13})', frame))

    def listen(socket):
        socket.on("framesent", note("asked"))
        socket.on("framereceived", note("answered"))

    with relay(server, 0.4) as slow:
        learner, traffic = visit("_stcore/health", on=slow), []
        page = learner.page
        page.on("websocket", listen)
        learner.open("?learn=tilt").drawn().settled()
        learner.forgive("404")
        page.locator(".bl-handle").first.hover()
        page.mouse.down()
        page.mouse.move(*at(learner, 0.2, 0.14), steps=120)
        held = page.locator(".bl-handle").first.evaluate("handle => parseFloat(handle.style.left)")
        page.mouse.up()
        expect(page).to_have_url(re.compile("line="))
        assert 100 * float(learner.link["line"].split("_")[0]) == pytest.approx(held) and held < 21
        answered, under_way = traffic[0][1] - 1, []
        for kind, serial in traffic:
            answered = serial if kind == "answered" else answered
            under_way.append(serial - answered)
        assert max(under_way) == 2
        page.close()


def test_a_change_made_while_the_connection_is_down_arrives_when_it_is_back(visit, server):
    with relay(server, 0) as link:
        learner = visit("threshold?threshold=0.3&data=cancer", on=link).drawn().settled()
        link.cut()
        learner.connected(False).slider("Threshold").fill("0.9")
        link.down = False
        expect(learner.page).to_have_url(re.compile(r"threshold=0\.9&data=cancer"), timeout=40_000)
        assert learner.picture() == visit("threshold?threshold=0.9&data=cancer").picture()
        learner.page.close()
        learner.forgive("Cannot send rerun", "WebSocket", "ERR_")


def test_a_restarted_server_brings_back_the_scene_and_the_results(visit):
    port = harness.free_port()
    with harness.serve(harness.LAUNCHER, port=port) as first:
        learner = visit("threshold?learn=raise", on=first).drawn()
        learner.click("More than now").settled().slider("Threshold").fill("0.3")
        expect(learner.page).to_have_url(re.compile(r"threshold=0\.3"))
        learner.settled()
    learner.connected(False)
    with harness.serve(harness.LAUNCHER, port=port):
        expect(learner.readout("Chinstraps missed, was 5")).to_have_text("0")
        learner.slider("Threshold").fill("0.7")
        expect(learner.page).to_have_url(re.compile(r"threshold=0\.7"), timeout=60_000)
        expect(learner.readout("Chinstraps missed, was 5")).to_have_text("8")
        expect(learner.note).to_contain_text("Right.")
        learner.page.close()
    learner.forgive("Cannot send rerun", "WebSocket", "ERR_")


def test_a_phone_that_slept_until_the_server_forgot_it_wakes_to_the_same_scene(visit):
    forgetful = [sys.executable, "-m", "streamlit", "run", str(harness.LAUNCHER), "--server.address=127.0.0.1"]
    with harness.serve(command=[*forgetful, "--server.disconnectedSessionTTL=1"]) as server, relay(server, 0) as link:
        learner = visit("threshold?learn=raise", on=link, size=(390, 844), is_mobile=True, has_touch=True).drawn()
        page = learner.page
        learner.click("More than now").settled().slider("Threshold").fill("0.3")
        before, phone = learner.picture(), page.context.new_cdp_session(page)
        phone.send("Page.setWebLifecycleState", {"state": "frozen"})
        link.cut()
        time.sleep(3)  # the phone's sleep, which must outlast the server's memory
        phone.send("Page.setWebLifecycleState", {"state": "active"})
        learner.connected(False)
        link.down = False
        assert learner.connected().picture() == before
        learner.slider("Threshold").fill("0.7")
        expect(page).to_have_url(re.compile(r"threshold=0\.7$"), timeout=40_000)
        expect(learner.readout("Chinstraps missed, was 5")).to_have_text("8")
        expect(learner.note).to_contain_text("Right.")
        page.close()
    learner.forgive("Cannot send rerun", "WebSocket", "ERR_")


def test_a_slow_download_survives_other_learners_activity(visit):
    learner, other = visit("threshold").drawn(), visit("boundary").drawn()
    learner.page.get_by_text("The code behind this picture").click()
    learner.settled()
    # Holds back the browser's fetch of the file, as a slow network would.
    learner.page.evaluate("() => { HTMLAnchorElement.prototype.click = function () { window.file = this.href; }; }")
    learner.click("Download the script").page.wait_for_function("window.file")
    for bias in ("-4", "-5", "-6"):
        other.slider("Bias").fill(bias)
        other.settled()
    assert "LogisticRegression" in learner.page.request.get(learner.page.evaluate("file")).text()


def test_reaching_for_a_slider_before_a_presets_reply_arrives_keeps_the_preset(visit, server):
    with relay(server, 0.6) as slow:
        learner = visit("boundary", on=slow).drawn()
        learner.settled().click("A vertical line").page.wait_for_timeout(200)  # a third of the round trip
        learner.slider("Bias").hover()
        assert learner.settled().link == {"w1": "2", "w2": "0", "b": "-6"}
        assert learner.readout("Boundary").inner_text() == "2x₁ − 6 = 0"
        learner.page.close()


def test_reset_pressed_before_a_sliders_reply_arrives_resets_the_address_too(visit, server):
    with relay(server, 1) as slow:
        learner = visit("sigmoid", on=slow).drawn()
        before = learner.picture()
        learner.slider("Bias").fill("4")
        learner.page.wait_for_timeout(700)  # the request has left, and its reply is on the way
        learner.click("Reset")
        assert (learner.picture(), learner.link) == (before, {})
        learner.page.close()
