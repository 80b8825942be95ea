import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.your_data.tables import customers
from tools import harness

D8 = "größe;krank\n" + "".join(f"{100 + 20 * x},5;{y}\n" for x, y in zip([0] * 4 + [1] * 4, "00010111", strict=True))
EMPTY = "Or try a sample"


def upload(learner, text, name="table.csv", encoding="utf-8"):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode(encoding)}
    learner.page.locator("input[type=file]").set_input_files(file)
    expect(learner.page.get_by_text(f"Using {name}")).to_be_visible()
    return learner.settled()


def coefficients(learner):
    rows = learner.settled().page.locator(".yd-sentences tbody tr").all()
    cells = [row.locator("th, td").all_text_contents() for row in rows]
    return {term: float(weight.replace("−", "-")) for term, weight, _ in cells}


def test_an_upload_is_fitted_moved_and_taken_home(visit):
    learner = upload(visit("your_data"), D8, encoding="cp1252").drawn()
    assert coefficients(learner) == pytest.approx({"Intercept": -12.139666, "größe": 0.109861}, rel=1e-3)
    expect(learner.readout("Mistakes")).to_have_text("2")
    learner.slider("Threshold").press("End")
    expect(learner.readout("Mistakes")).to_have_text("4")
    learner.settled()
    learner.choose("Positive class", "0")
    assert coefficients(learner)["größe"] == pytest.approx(-0.109861, rel=1e-3)
    learner.page.get_by_text("A new case").click()
    field = learner.page.get_by_role("textbox", name="New größe")
    expect(field).to_have_value("110.5")
    field.fill("100,5")
    field.press("Enter")
    expect(learner.readout("Probability that krank is 0")).to_have_text("0.750")
    expect(field).to_have_value("100.5")
    learner.page.get_by_text("Take it home").click()
    with learner.page.expect_download() as download:
        learner.click("Download the predictions")
    assert (
        pd.read_csv(download.value.path())["Probability that krank is 0 (fitted)"].tolist() == [0.75] * 4 + [0.25] * 4
    )
    assert learner.link == {"threshold": "0.99", "part": "code"}
    expect(visit(learner.page.url).page.get_by_text(EMPTY)).to_be_visible()


def test_names_stay_text_and_a_new_file_drops_old_choices(visit):
    name, label = "<b>x</b> ![a](/a.png)", "**yes** :red[a] <i>b</i>"
    learner = upload(visit("your_data"), f"{name},y\n1,no\n2,no\n3,{label}\n4,{label}\n").drawn()
    learner.choose("Positive class", label)
    expect(learner.page.get_by_text(f"In every row where “{name}” is above 2")).to_be_visible()
    expect(learner.page.locator(".xtitle")).to_have_text(name)
    expect(learner.page.locator(".bl-legend")).to_contain_text(label)
    expect(learner.page.get_by_role("alert")).to_contain_text("penalised")
    learner.page.get_by_text("A new case").click()
    expect(learner.page.get_by_test_id("stTextInput")).to_contain_text(name)
    learner.page.get_by_text("The fit", exact=False).first.click()
    assert list(coefficients(upload(learner, D8, "next.csv"))) == ["Intercept", "größe"]


def test_questions_come_before_any_fit_and_the_reading_can_be_corrected(visit):
    learner = visit("your_data", size=(390, 700)).click("Paste cells instead")
    learner.page.get_by_role("textbox").fill(D8.replace(",5;", ",500\t").replace(";", "\t") + "100,500\t99\n")
    learner.click("Use these cells")
    expect(learner.page.get_by_text("Row 10 has “99” in the column “krank”")).to_be_in_viewport()
    learner.click("The value is missing")
    expect(learner.page.get_by_text("Row 2 has “100,500”")).to_be_visible()
    assert coefficients(learner) == {} and not learner.page.locator(harness.DRAWN).count()
    learner.click("About 100, with three decimals")
    assert coefficients(learner.drawn())["größe"] == pytest.approx(0.109861, rel=1e-3)

    learner.page.locator("input[type=file]").set_input_files({"name": "a.csv", "mimeType": "", "buffer": b"x,y\n"})
    expect(learner.page.get_by_text("“a.csv” was not loaded")).to_be_visible()
    assert coefficients(learner)["größe"] == pytest.approx(0.109861, rel=1e-3)

    learner.page.locator("summary", has_text="Correct how it was read").click()
    rows = learner.page.get_by_role("textbox", name="Rows that are not cases")
    rows.fill("2-3")
    rows.press("Enter")
    expect(learner.page.get_by_text("fitted on 6 of 7 rows")).to_be_visible()
    learner.click("Undo my answers and corrections")
    expect(learner.page.get_by_text("One question first")).to_be_visible()


def test_a_code_page_has_its_menu_in_sight_and_tabs_with_one_file_choose_apart(visit):
    text = D8.replace("größe", "płeć").replace("100,5", "wieś").replace("120,5", "miasto")
    first, second = (upload(visit("your_data"), text, encoding="cp1250").drawn() for _ in range(2))
    first.choose("Encoding", "płeć (Central European)").choose("Reference level of płeć", "wieś")
    assert coefficients(first)["płeć: miasto"] == pytest.approx(2.197, rel=1e-3)
    second.choose("Positive class", "0")
    assert "płeć: miasto" not in coefficients(second)
    assert coefficients(first)["płeć: miasto"] == pytest.approx(2.197, rel=1e-3)


def test_eight_classes_fit_on_a_phone(visit):
    rows = "".join(f"{row % 13},Long name of class {row % 8}\n" for row in range(800))
    learner = upload(visit("your_data?part=counts", size=(390, 700)), f"x,kind\n{rows}")
    matrix = learner.page.locator(".bl-table")
    expect(matrix.locator("td")).to_have_count(65)
    assert matrix.evaluate("box => box.scrollWidth <= box.clientWidth")


def test_a_restarted_server_asks_for_the_file_again(visit):
    with harness.serve(harness.LAUNCHER) as first:
        learner = upload(visit("your_data", on=first), D8).drawn()
    with harness.serve(harness.LAUNCHER, port=first.port):
        expect(learner.page.get_by_text(EMPTY)).to_be_visible(timeout=60_000)
        expect(upload(learner.settled(), D8).drawn().readout("Mistakes")).to_have_text("2")
        learner.page.close()
    learner.problems[:] = [problem for problem in learner.problems if "_stcore/stream" not in problem]


def test_a_press_in_the_same_instant_as_the_figures_request_is_not_lost(visit):
    learner = upload(visit("your_data"), D8).drawn().settled()
    view = learner.page.get_by_role("radio", name="Take it home").element_handle()
    learner.slider("Threshold").evaluate(
        """(slider, button) => {
            slider.stepUp();
            for (const kind of ["input", "change"]) slider.dispatchEvent(new Event(kind, {bubbles: true}));
            setTimeout(() => button.click());  // after the figure has asked, and before Streamlit sends that
        }""",
        view,
    )
    expect(learner.page.get_by_text("Download the predictions")).to_be_visible()


def test_each_check_is_acted_on_with_one_press_and_the_notebook_reads_the_file(visit):
    table = customers()
    table.loc[7, ["months", "left"]] = 45_000, "Yes"  # against the trend, so that it swings the fit
    learner = upload(visit("your_data", size=(390, 700)), table.to_csv(index=False))
    expect(learner.page.get_by_text("Row 9 has “months” at 45")).to_be_in_viewport()
    learner.click("No, leave it out").drawn()
    learner.page.get_by_text("A new case").click()
    learner.page.get_by_role("textbox", name="New months").fill("7,5")
    learner.page.keyboard.press("Enter")
    for feature in ("survey", "exit call"):
        learner.choose("Features", feature).page.keyboard.press("Escape")
    expect(learner.page.get_by_role("textbox", name="New months")).to_have_value("7.5")
    learner.page.get_by_text("The fit", exact=False).first.click()
    expect(learner.page.get_by_text("The odds ratios")).to_be_visible()
    learner.click("Remove it").settled().click("Fill the gaps instead")
    expect(learner.page.get_by_text("fitted on 4,999 of 4,999 rows")).to_be_visible()
    assert list(coefficients(learner)) == ["Intercept", "months", "bill", "survey", "Gap in survey: yes"]
    learner.page.get_by_text("Standard errors, z, p and AIC").click()
    assert learner.page.locator(".yd-numbers").first.evaluate("box => box.scrollWidth <= box.clientWidth")
    learner.page.get_by_text("Take it home").click()
    learner.choose("Test set", "The latest fifth by joined")
    with learner.page.expect_download() as download:
        learner.click("Download the notebook")
    notebook = download.value.path().read_text(encoding="utf-8")
    assert all(words in notebook for words in ("FILE = 'table.csv'", "NOT_CASES = [9]", "'joined'"))
