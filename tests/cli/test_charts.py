from cardtable.cli.common.charts import drawn_chart
from cardtable.display.hand_chart import Figure, HandChart, Mix
from cardtable.display.pages import page_templates

MIXED = HandChart(
    {"AA": Mix([0, 0.4, 0.6]), "AKs": Mix([1, 0, 0], weight=0.5), "AKo": Mix([0.2, 0.8, 0])},
    ["fold", "call", "raise <b>"],
    ranks=2,
)


def page(chart):
    text = '{% from "hand_chart.html" import hand_chart %}{{ hand_chart(chart, "Hands") }}'
    return page_templates().from_string(text).render(chart=chart)


def test_figures():
    chart = HandChart({"AKs": Figure("-12", 0, "lost <12>"), "KK": Figure("7", 1)}, ranks=2)
    assert drawn_chart(chart).splitlines() == ["    A   K", "A   . -12", "K   .   7"]
    assert 'title="AKs: lost &lt;12&gt;" style="background: #e58a80"' in page(chart)
    assert page(HandChart({})).count('class="absent"') == 169


def test_mixes():
    assert drawn_chart(MIXED).splitlines()[1:] == [
        "A ccrrr fffff",
        "K fcccc     .",
        "  f fold   c call   r raise <b>",
    ]
    assert 'title="AA: fold 0%, call 40%, raise &lt;b&gt; 60%"' in page(MIXED)
    assert '"height: 50%"><i style="flex: 1000; background: #93b9dd">' in page(MIXED)
