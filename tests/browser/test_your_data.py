import pandas as pd
import pytest
from playwright.sync_api import expect

from tools import harness

D8 = "größe;krank\n" + "".join(f"{100 + 20 * x},5;{y}\n" for x, y in zip([0] * 4 + [1] * 4, "00010111", strict=True))


def upload(learner, text, name="table.csv", encoding="utf-8"):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode(encoding)}
    learner.page.locator("input[type=file]").set_input_files(file)
    expect(learner.page.get_by_text(f"Using {name}")).to_be_visible()
    return learner.settled()


def coefficients(learner):
    grid = learner.page.locator("[data-testid=stDataFrame]").first
    grid.scroll_into_view_if_needed()
    expect(grid.locator("td").first).to_be_attached()
    rows = [row.locator("td").all_text_contents() for row in grid.locator("tbody tr").all()]
    return {term: float(weight) for term, weight, *_ in rows}


def test_an_upload_is_fitted_moved_and_taken_home(visit):
    learner = upload(visit("your_data"), D8, encoding="cp1252").drawn()
    assert coefficients(learner) == pytest.approx({"Intercept": -12.139666, "größe": 0.109861}, rel=1e-5)
    expect(learner.readout("Mistakes")).to_have_text("2")
    learner.slider("Threshold").press("End")
    expect(learner.readout("Mistakes")).to_have_text("4")
    learner.settled()
    learner.choose("Positive class", "0")
    assert coefficients(learner)["größe"] == pytest.approx(-0.109861, rel=1e-5)
    learner.page.get_by_text("6 · Take it home").click()
    with learner.page.expect_download() as download:
        learner.click("Download the predictions")
    assert pd.read_csv(download.value.path())["Probability of Class 0 (fitted)"].tolist() == [0.75] * 4 + [0.25] * 4
    assert learner.link == {"threshold": "0.99", "part": "code"}
    expect(visit(learner.page.url).page.get_by_text("Your figure will appear here.")).to_be_visible()


def test_names_stay_text_and_a_new_file_drops_old_choices(visit):
    name, label = "<b>x</b> ![a](http://x.invalid/a.png)", "**yes** :red[a] <i>b</i>"
    learner = upload(visit("your_data"), f"{name},y\n1,no\n2,no\n3,{label}\n4,{label}\n").drawn()
    learner.choose("Positive class", label)
    expect(learner.page.get_by_text(f"The highest values of “{name}”")).to_be_visible()
    expect(learner.page.locator(".xtitle")).to_have_text(name)
    expect(learner.page.locator(".bl-legend")).to_contain_text(label)
    expect(learner.page.get_by_role("alert")).to_contain_text("penalised")
    assert list(coefficients(upload(learner, D8, "next.csv"))) == ["Intercept", "größe"]


def test_pasted_cells_can_be_corrected(visit):
    learner = visit("your_data").click("Paste")
    learner.page.get_by_role("textbox").fill(D8.replace(",5;", ",500\t").replace(";", "\t"))
    learner.click("Use these cells")
    expect(learner.page.get_by_text("Choose the decimal mark")).to_be_visible()
    learner.page.locator("summary", has_text="Correct how it was read").click()
    learner.choose("Decimal mark", "Comma, as in 1,5")
    assert coefficients(learner.drawn())["größe"] == pytest.approx(0.109861, rel=1e-5)


def test_a_restarted_server_asks_for_the_file_again(visit):
    with harness.serve() as first:
        learner = upload(visit("your_data", on=first), D8).drawn()
    with harness.serve(port=first.port):
        expect(learner.page.get_by_text("Your figure will appear here.")).to_be_visible(timeout=60_000)
        expect(upload(learner, D8).drawn().readout("Mistakes")).to_have_text("2")
        learner.page.close()
    learner.problems[:] = [problem for problem in learner.problems if "_stcore/stream" not in problem]
