"""One look for every figure, and one colour for each algorithm."""

import math
from collections.abc import Collection

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, hsv_to_rgb, rgb_to_hsv, to_hex, to_rgb
from matplotlib.legend import Legend
from matplotlib.rcsetup import cycler
from matplotlib.transforms import ScaledTranslation, blended_transform_factory

BOUND = "#333333"

# Algorithms that share a figure differ in lightness as well as hue, for colour-blind readers.
# None is nearly black, since the site's dark colours would make it nearly white.
COLOURS = {
    "Greedy": "#D55E00",
    "Explore-then-Exploit": "#CC79A7",
    "ε-Greedy": "#E69F00",
    "Decaying ε-Greedy": "#8C6D1F",
    "UCB": "#0072B2",
    "LCB": "#882255",
    "Successive elimination": "#AA3377",
    "Follow the leader": "#A6761D",
    "RWM": "#AA4499",
    "Hedge": "#5544CC",
    "Optimistic Hedge": "#44AA99",
    "Regret matching": "#8C6D1F",
    "Regret matching+": "#999933",
    "Optimistic regret matching+": "#EE7733",
    "Exp3": "#009E73",
    "Exp3-IX": "#7B4FBF",
    "Reward-based Exp3": "#CC3311",
    "Exp3 with mixing, on losses": "#56B4E9",
    "Exp3 with mixing, on rewards": "#DDAA33",
    "Reduction": "#993D14",
    "Exp3.S": "#CC6677",
    "Sequential Halving": "#117733",
    "RUCB": "#882255",
    "Thompson": "#EE7733",
    "KL-UCB": "#44AA99",
    "Exp4": "#7B4FBF",
    "LinUCB": "#CC3311",
    "Blum–Mansour": "#EE7733",
    "RLHF": "#D55E00",
    "DPO": "#DDAA33",
    "Nash-MD": "#0072B2",
    "CFR": "#0072B2",
    "CFR+": "#EE7733",
    "Flat Monte Carlo": "#D55E00",
    "UCT": "#0072B2",
    "PUCT": "#009E73",
    # Four of Exp3's relatives, by their names in the lectures.
    "WRONG": "#CC3311",
    "Algorithm 1": "#56B4E9",
    "Algorithm 2": "#DDAA33",
    "Algorithm 3": "#993D14",
}
OTHER_COLOURS = ["#4477AA", "#EE6677", "#228833", "#CCBB44", "#66CCEE", "#AA3377", "#888888"]


def colour(label: str) -> str | None:
    """The colour of the algorithm whose name starts ``label``, or None if there is none."""
    names = [name for name in COLOURS if str(label).startswith(name)]
    return COLOURS[max(names, key=len)] if names else None


def distinct_colours(labels: Collection[str]) -> dict[str, str]:
    """Colours for one figure. The first label to name an algorithm takes its colour, and each of
    the rest takes the colour least like those in use. Empty if no label names an algorithm."""
    chosen: dict[str, str] = {}
    for label in labels:
        if (own := colour(label)) and own not in chosen.values():
            chosen[label] = own

    def unlikeness(candidate: str) -> float:
        return min(math.dist(to_rgb(candidate), to_rgb(used)) for used in chosen.values())

    for label in labels:
        if chosen and label not in chosen:
            chosen[label] = max(OTHER_COLOURS, key=unlikeness)
    return chosen


def shades(label: str, count: int) -> list[str]:
    """Colours in order, for several settings of one algorithm. The middle one is its own."""
    own = colour(label) or OTHER_COLOURS[0]
    hue, saturation, _ = rgb_to_hsv(to_rgb(own))
    # The hue turns a little too, since lightness alone tells few lines apart.
    first = hsv_to_rgb(((hue - 0.08) % 1, 0.7 * saturation, 0.85))
    last = hsv_to_rgb(((hue + 0.1) % 1, saturation, 0.35))
    ramp = LinearSegmentedColormap.from_list(
        label, [to_hex(tuple(first)), own, to_hex(tuple(last))], 255
    )
    return [to_hex(ramp(place)) for place in (np.linspace(0, 1, count) if count > 1 else [0.5])]


def legend_below(ax: Axes) -> Legend:
    """Put the legend under the axes, where it covers no data, in as many columns as fit."""
    entries, labels = ax.get_legend_handles_labels()
    title = ""
    if old := ax.get_legend():
        # A legend's sample of an error bar has lost its dot, so prefer what was really drawn.
        drawn = dict(zip(labels, entries, strict=True))
        labels, title = [text.get_text() for text in old.texts], old.get_title().get_text()
        samples = filter(None, old.legend_handles)
        entries = [drawn.get(label, each) for label, each in zip(labels, samples, strict=True)]

    figure, place = ax.figure, ax.get_subplotspec()
    panels_across = place.get_geometry()[1] if place else 1
    scale = ax.xaxis.get_tightbbox() if ax.axison else None
    drop = (ax.bbox.y0 - scale.y0) / figure.dpi if scale else 0
    under = ax.transAxes + ScaledTranslation(0, -drop, figure.dpi_scale_trans)
    centred = figure.transFigure if panels_across == 1 else ax.transAxes
    for rows in range(1, max(len(labels), 1) + 1):
        legend = ax.legend(
            entries,
            labels,
            title=title or None,
            ncols=math.ceil(len(labels) / rows),
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            bbox_transform=blended_transform_factory(centred, under),
            frameon=False,
        )
        if legend.get_window_extent().width < 0.95 * figure.bbox.width / panels_across:
            break
    return legend


def use_style() -> None:
    """Make Matplotlib draw as the book does."""
    plt.rcParams.update(
        {
            "figure.figsize": (6.4, 3.6),
            "figure.dpi": 110,
            "figure.constrained_layout.use": True,
            "font.size": 10,
            "axes.titlesize": 10.5,
            "axes.edgecolor": "#888888",
            "axes.linewidth": 0.7,
            "xtick.color": "#888888",
            "ytick.color": "#888888",
            "xtick.labelcolor": BOUND,
            "ytick.labelcolor": BOUND,
            "xtick.labelsize": 9.5,
            "ytick.labelsize": 9.5,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.grid": True,
            "axes.axisbelow": True,
            "axes.prop_cycle": cycler(color=OTHER_COLOURS),
            "grid.alpha": 0.22,
            # A frame keeps a legend's samples from being read as data.
            "legend.edgecolor": "#DDDDDD",
            "legend.framealpha": 0.92,
            "legend.fontsize": 9.5,
            "legend.labelspacing": 0.35,
            "legend.columnspacing": 1.2,
            "legend.handlelength": 2.0,
            "legend.handletextpad": 0.6,
            "lines.linewidth": 2,
            # Short enough for a legend's sample to show a dash on each side of the dot.
            "lines.dashdot_pattern": (4, 1, 1, 1),
        }
    )


def axes_or_new(ax: Axes | None) -> Axes:
    return plt.subplots()[1] if ax is None else ax
