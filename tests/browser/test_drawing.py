"""Whatever was shown before, a panel must look like the same figure drawn afresh by an untouched plotly.js."""

import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from lib.lesson_kit import course

FIGURES = "() => [...document.querySelectorAll('.js-plotly-plot')].map(({data, layout}) => ({data, layout}))"
DRAW = """figures => {
    document.body.replaceChildren(...figures.map(() => document.createElement('div')));
    const draw = (figure, at) => Plotly.newPlot(document.body.children[at], {...figure, config: {staticPlot: true}});
    return Promise.all(figures.map(draw)).then(() => null);
}"""
# Every mark that leaves ink, from the bottom up, with its shape and its paint.
INK = """() => [...document.querySelectorAll('.js-plotly-plot')].map(plot =>
    [...plot.querySelectorAll('.scatterlayer :is(path, text)')].flatMap(mark => {
        const look = getComputedStyle(mark), {width, height} = mark.getBBox();
        const filled = look.fill !== 'none' && +look.fillOpacity;
        const stroked = look.stroke !== 'none' && +look.strokeOpacity && parseFloat(look.strokeWidth);
        if (!(width || height) || !(filled || stroked)) return [];
        const shape = ['d', 'transform', 'x', 'y'].map(name => mark.getAttribute(name)).join(' ');
        return [[
            shape.match(/-?[0-9.]+/g).map(Number), mark.textContent,
            look.opacity, getComputedStyle(mark.closest('.trace')).opacity,
            filled ? [look.fill, look.fillOpacity] : null,
            stroked ? [look.stroke, look.strokeOpacity, look.strokeWidth, look.strokeDasharray] : null,
        ]];
    }))"""


@pytest.fixture(scope="module")
def check(browser):
    stock = browser.new_page()
    stock.add_script_tag(path=files("plotly") / "package_data" / "plotly.min.js")

    def same_ink(learner):
        page = learner.drawn().settled().page
        stock.evaluate(DRAW, page.evaluate(FIGURES))
        expected = stock.evaluate(INK)
        assert any(expected)
        for drawn, fresh in zip(page.evaluate(INK), expected, strict=True):
            assert [paint for _, *paint in drawn] == [paint for _, *paint in fresh], page.url
            for (places, *_), (fresh_places, *_) in zip(drawn, fresh, strict=True):
                assert places == pytest.approx(fresh_places, abs=0.02), page.url  # Plotly rounds to 0.01 pixel

    yield same_ink
    stock.close()


@pytest.mark.parametrize("slug", course.COURSE)
def test_every_part_after_another_and_after_a_slider(visit, check, slug):
    learner = visit(slug)
    titles = list(course.lesson(slug).part_titles.values())
    for title in [*titles[1:], titles[0]]:
        learner.drawn().page.get_by_role("radio", name=f"· {title}").click()
        check(learner)
        for slider in learner.page.get_by_role("slider").all()[:1]:
            slider.press("End")
            check(learner)


def test_the_views_of_a_table_and_a_change_of_theme(visit, check):
    learner = visit("your_data").click("Penguins").drawn()
    for view in (6, 1, 5, 2, 3, 4, 1):
        learner.page.get_by_role("radio", name=f"{view} · ").click()
        check(learner)
    learner.choose("Outcome", "species")
    check(learner)
    learner.page.emulate_media(color_scheme="dark")
    expect(learner.page.locator(".xtitle")).to_have_css("fill", re.compile(r"rgb\(2\d\d, 2\d\d, 2\d\d\)"))
    check(learner)
