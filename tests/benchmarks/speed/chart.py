"""A run as an SVG with no background, in colours that read on light and on dark."""

import matplotlib
from matplotlib.figure import Figure

from tests.benchmarks.speed.report import TITLES, medians

_INK = "#7a828c"
_MARKS = {"wire": ("#2f8fdd", "o"), "command": ("#1fa37a", "s"), "sidebar": ("#e07b1a", "D"), "peer": ("#c75fb5", "^")}
_STYLE = {
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color", "grid.color"), _INK),
    **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
    "svg.fonttype": "none",
    "svg.hashsalt": "sidekeep",
    "font.size": 9,
}


@matplotlib.rc_context(_STYLE)
def draw(run, path):
    """Each feature's slowest row."""
    slowest = {}
    for row in run["rows"]:
        slowest[row["feature"]] = max(slowest.get(row["feature"], row), row, key=_wait)
    rows = list(slowest.values())
    figure = Figure((8, 1 + 0.33 * len(rows)), layout="constrained")
    axes = figure.subplots()
    for order, (interface, (colour, marker)) in enumerate(_MARKS.items()):
        found = [(at + 0.2 * order - 0.3, *ms) for at, row in enumerate(rows) if (ms := medians(row, interface))]
        if found:
            places, usual, tenfold = zip(*found, strict=True)
            axes.hlines(places, usual, tenfold, colour, linewidth=1)
            axes.plot(usual, places, marker, color=colour, markersize=4, markerfacecolor="none")
            axes.plot(tenfold, places, marker, color=colour, markersize=4, label=TITLES[interface])
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(lambda ms, _: f"{ms:g} ms" if ms < 1000 else f"{ms / 1000:g} s")
    axes.set_xlabel("Hollow: the usual size. Filled: ten times that.")
    axes.set_yticks(range(len(rows)), [f"{row['feature']}: {row['what']}" for row in rows])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.minorticks_off()
    axes.tick_params(length=0)
    axes.grid(axis="x", alpha=0.3)
    axes.hlines([at + 0.5 for at in range(len(rows) - 1)], 0, 1, _INK, alpha=0.15, transform=axes.get_yaxis_transform())
    figure.legend(loc="outside upper right", ncols=len(_MARKS), frameon=False)
    figure.savefig(path, transparent=True, metadata={"Date": None})


def _wait(row):
    """What the sidebar shows comes before what only the wire does."""
    return medians(row, "sidebar")[1:], medians(row, "wire")[1:]
