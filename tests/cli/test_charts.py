from cardtable.cli.common.charts import drawn_chart
from cardtable.display.hand_chart import Figure, HandChart, Mix

MIXED = HandChart(
    {"AA": Mix([0, 0.4, 0.6]), "AKs": Mix([1, 0, 0], weight=0.5), "AKo": Mix([0.2, 0.8, 0])},
    ["fold", "call", "raise <b>"],
    ranks=2,
)


def test_figures():
    chart = HandChart({"AKs": Figure("-12", 0), "KK": Figure("7", 1)}, ranks=2)
    assert drawn_chart(chart).splitlines() == ["    A   K", "A   . -12", "K   .   7"]


def test_mixes():
    assert drawn_chart(MIXED).splitlines()[1:] == [
        "A ccrrr fffff",
        "K fcccc     .",
        "  f fold   c call   r raise <b>",
    ]
