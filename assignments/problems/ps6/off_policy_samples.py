"""Sample answers to `off_policy`."""

from autograder.samples import Samples, Slip

off_policy = Samples(
    correct={
        "arrays": """
def importance_weighted_value(policy, contexts, arms, rewards, propensities):
    weights = policy[contexts, arms] / propensities
    return np.mean(weights * rewards)
""",
        "loop": """
def importance_weighted_value(policy, contexts, arms, rewards, propensities):
    terms = []
    for c, a, r, p in zip(contexts, arms, rewards, propensities):
        terms.append(r * policy[c][a] / p)
    return sum(terms) / len(terms)
""",
        "a table of estimates": """
def importance_weighted_value(policy, contexts, arms, rewards, propensities):
    table = np.zeros(policy.shape)
    np.add.at(table, (contexts, arms), rewards / propensities)
    return float((table * policy).sum() / len(arms))
""",
    },
    slips={
        "not divided": Slip("loop", {" / p)": ")"}, "no-importance-weight"),
        "no policy": Slip("arrays", {"policy[contexts, arms]": "1"}, "ignores-the-policy"),
        "weighted mean": Slip(
            "arrays",
            {"np.mean(weights * rewards)": "weights @ rewards / weights.sum()"},
            "self-normalised",
        ),
        "skips": Slip(
            "loop", {"terms.append": "if policy[c][a]: terms.append"}, "matching-rounds-only"
        ),
        "a total": Slip("arrays", {"np.mean": "np.sum"}),
        "clipped": Slip("loop", {"/ p)": "/ max(p, 1e-6))"}),
        "the likeliest arm": Slip(
            "loop", {"policy[c][a]": "(a == np.argmax(policy[c]))"}, "likeliest-arm-only"
        ),
        "repeats lost": Slip(
            "a table of estimates",
            {"np.add.at(table, (contexts, arms), ": "table[contexts, arms] += ("},
        ),
    },
)
