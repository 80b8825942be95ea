"""What the other browser tests rely on."""

from tools.network import relay


def test_settled_waits_for_a_reply_that_changes_only_the_address(visit, server):
    with relay(server, 0.7) as slow:
        learner = visit("threshold", on=slow).drawn().settled()
        learner.slider("Threshold").fill("0.3")  # its frame is at hand, so nothing on the page looks busy
        assert learner.settled().link == {"threshold": "0.3"}
        learner.page.close()


def test_a_request_under_another_name_is_stopped_and_noticed(visit, server):
    learner, elsewhere = visit("_stcore/health"), f"http://other.localhost:{server.port}/favicon.png"
    assert learner.page.evaluate("url => fetch(url, {mode: 'no-cors'}).then(() => false, () => true)", elsewhere)
    assert f"request to {elsewhere}" in learner.problems
    learner.forgive(elsewhere, "ERR_NAME_NOT_RESOLVED", "404")
