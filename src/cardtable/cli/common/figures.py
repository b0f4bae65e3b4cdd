"""Reports in the terminal, and as pictures."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from cardtable.cli.common.flags import FILE
from cardtable.cli.common.output import has_symbols, print_json, table
from cardtable.display.figures import Chart, Report, Sheet
from cardtable.errors import InputError
from cardtable.support.files.outputs import FileKind, check_outputs
from cardtable.support.files.text import replacing

BAR_WIDTH = 30
CHART = FileKind("a chart that cardtable drew", rb"Matplotlib")


def _checked_picture(context: click.Context, flag: object, path: Path | None) -> Path | None:
    """Refused before the work is done, not after it."""
    if path and path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"cannot draw to {path}: end its name in .png, .svg or .pdf")
    check_outputs((path, CHART))
    return path


plot_flag = click.option(
    "--plot",
    type=FILE,
    metavar="FILE",
    callback=_checked_picture,
    help="Draw a chart, as .png, .svg or .pdf.",
)


def present(report: Report, as_json: bool, plot: Path | None) -> None:
    if as_json:
        print_json(report)
    else:
        parts = [part if isinstance(part, str) else _sheet(part) for part in report.as_text()]
        print("\n\n".join(parts))
    if plot:
        _draw(report.as_chart(), plot)


def _sheet(sheet: Sheet) -> str:
    align = "<" + ">" * (len(sheet.rows[0]) - 1)
    if not sheet.bars:
        return table(sheet.rows, align)
    rows = [[*row, bar] for row, bar in zip(sheet.rows, ["", *_bars(sheet)], strict=True)]
    return table(rows, align + "<")


def _bars(sheet: Sheet) -> Iterator[str]:
    for value in sheet.bars:
        whole, eighths = divmod(round(8 * BAR_WIDTH * value / max(sheet.bars)), 8)
        if has_symbols(sys.stdout):
            yield "█" * whole + " ▏▎▍▌▋▊▉"[eighths]
        else:
            yield "#" * (whole + (eighths >= 4))


def _draw(chart: Chart, path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    figure = Figure(figsize=(9, 4.5), layout="constrained")
    axes, places = figure.subplots(), range(len(chart.labels))
    if chart.measured:
        pairs = list(zip(chart.measured, chart.intervals, strict=True))
        errors = [
            [max(0, v - low) for v, (low, _) in pairs],
            [max(0, h - v) for v, (_, h) in pairs],
        ]
        axes.bar(
            places,
            chart.measured,
            yerr=errors,
            color="#8db8dd",
            label="simulated, with 95% interval",
        )
        if chart.exact:
            axes.plot(places, chart.exact, "o", color="#b3261e", markersize=4, label="exact")
        axes.legend(frameon=False)
    else:
        axes.bar(places, chart.exact, color="#8db8dd")
    axes.set_xticks(places, chart.labels, fontsize=9 if len(places) < 30 else 6)
    axes.set(title=chart.title, xlabel=chart.axis, ylabel="Share of games")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    with replacing(path) as draft:
        figure.savefig(draft, format=path.suffix[1:].lower(), dpi=110)
