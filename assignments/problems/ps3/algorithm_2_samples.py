"""Sample answers to `algorithm_2`."""

from autograder.samples import Samples, Slip

algorithm_2 = Samples(
    correct={
        "logarithms": """
class Algorithm2:
    def __init__(self, n_arms, gamma):
        self.gamma, self.floor = gamma, gamma / n_arms
        self.logs = np.zeros(n_arms)

    def strategy(self):
        w = np.exp(self.logs - self.logs.max())
        self.p = w / w.sum()
        self.q = (1 - self.gamma) * self.p + self.floor
        return self.q

    def update(self, arm, reward):
        self.logs[arm] += self.floor * reward / self.q[arm]
""",
        "renormalised list": """
class Algorithm2:
    def __init__(self, n_arms, gamma):
        self.k, self.gamma, self.p = n_arms, gamma, [1 / n_arms] * n_arms

    def strategy(self):
        return [p + self.gamma * (1 / self.k - p) for p in self.p]

    def update(self, arm, reward):
        self.p[arm] *= math.exp(self.gamma * reward / (self.k * self.strategy()[arm]))
        total = sum(self.p)
        self.p = [p / total for p in self.p]
""",
        "differences of totals": """
class Algorithm2:
    def __init__(self, n_arms, gamma):
        self.gamma, self.eta, self.totals = gamma, gamma / n_arms, np.zeros(n_arms)

    def strategy(self):
        leads = np.subtract.outer(self.totals, self.totals)
        self.q = self.eta + (1 - self.gamma) / np.exp(self.eta * leads).sum(axis=0)
        return tuple(self.q)

    def update(self, arm, reward):
        self.totals += reward * (np.arange(len(self.q)) == arm) / self.q
""",
    },
    slips={
        "not divided": Slip("logarithms", {" / self.q[arm]": ""}, "no-importance-weight"),
        "p for q": Slip("logarithms", {"self.q[arm]": "self.p[arm]"}, "divides-by-p"),
        "rate": Slip("renormalised list", {"(self.k * ": "("}, "rate-is-gamma"),
        "unmixed": Slip(
            "logarithms", {"(1 - self.gamma) * self.p + self.floor": "self.p"}, "no-mixing"
        ),
        "losses": Slip("logarithms", {"* reward": "* (reward - 1)"}, "algorithm-1"),
        "no shift": Slip("logarithms", {" - self.logs.max()": ""}, "overflow"),
        "capped": Slip(
            "logarithms",
            {"self.logs - self.logs.max()": "self.logs.clip(max=700)"},
            "capped-weights",
        ),
        "gamma for each arm": Slip("logarithms", {"+ self.floor": "+ self.gamma"}),
        "mixes into the weights": Slip(
            "renormalised list", {"self.p[arm] *=": "self.p = self.strategy(); self.p[arm] *="}
        ),
        "linear step": Slip("renormalised list", {"math.exp(": "(1 + "}),
        "integer array": Slip("logarithms", {"(n_arms)": "(n_arms, int)"}),
    },
)
