"""Sample answers to `confidence_interval`."""

from autograder.samples import Samples, Slip

confidence_interval = Samples(
    correct={
        "formula": """
def confidence_interval(rewards, delta):
    mean = np.mean(rewards)
    radius = np.sqrt(np.log(2 / delta) / (2 * len(rewards)))
    return max(0, mean - radius), min(1, mean + radius)
""",
        "array, in place": """
def confidence_interval(rewards, delta):
    rewards /= rewards.size
    half_width = (-0.5 * math.log(delta / 2) / rewards.size) ** 0.5
    return np.clip(rewards.sum() + np.array([-half_width, half_width]), 0, 1)
""",
        "bisection": """
def confidence_interval(rewards, delta):
    small, large = 0.0, 10.0
    for _ in range(60):
        r = (small + large) / 2
        if 2 * math.exp(-2 * len(rewards) * r * r) > delta:
            small = r
        else:
            large = r
    centre = sum(rewards) / len(rewards)
    return [sorted([0, end, 1])[1] for end in (centre - r, centre + r)]
""",
    },
    slips={
        "one-sided": Slip("formula", {"2 / delta": "1 / delta"}, "one-sided-radius"),
        "no 2": Slip("bisection", {"-2 *": "-1 *"}, "two-left-out-of-hoeffding"),
        "no root": Slip("formula", {"np.sqrt": ""}, "root-left-out"),
        "not cut": Slip("array, in place", {", 0, 1)": ", -np.inf, np.inf)"}, "interval-not-cut"),
        "cut below only": Slip("formula", {"min(1, mean + radius)": "mean + radius"}),
        "one end or the other": Slip(
            "formula",
            {"min(1, mean + radius)": "mean + radius if mean < radius else min(1, mean + radius)"},
        ),
        "n - 1": Slip("formula", {"2 * len(rewards)": "2 * max(len(rewards) - 1, 1)"}),
        "median": Slip("formula", {"np.mean": "np.median"}),
    },
)
