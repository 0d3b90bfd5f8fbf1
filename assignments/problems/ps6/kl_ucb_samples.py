"""Sample answers to `kl_ucb`."""

from autograder.samples import Samples, Slip

kl_ucb = Samples(
    correct={
        "one arm at a time": """
def kl(p, q):
    return sum(a * math.log(a / b) for a, b in [(p, q), (1 - p, 1 - q)] if a > 0)

def upper(mean, n, level):
    low, high = mean, 1
    while high - low > 1e-6:
        q = (low + high) / 2
        if n * kl(mean, q) <= level:
            low = q
        else:
            high = q
    return low

class KLUCB:
    def __init__(self, n_arms):
        self.pulls, self.totals = [0] * n_arms, [0] * n_arms

    def strategy(self):
        t = sum(self.pulls) + 1
        arm = t - 1
        if t > len(self.pulls):
            level = math.log(1 + t * math.log(t) ** 2)
            indices = [upper(total / n, n, level) for total, n in zip(self.totals, self.pulls)]
            arm = indices.index(max(indices))
        return [a == arm for a in range(len(self.pulls))]

    def update(self, arm, reward):
        self.pulls[arm] += 1
        self.totals[arm] += reward
""",
        "clipped arrays, splitting ties": """
class KLUCB:
    def __init__(self, n_arms):
        self.t, self.n, self.mean = 1, np.zeros(n_arms), np.zeros(n_arms)

    def strategy(self):
        if self.t <= len(self.n):
            return np.eye(len(self.n))[self.t - 1]
        p = np.clip(self.mean, 1e-9, 1 - 1e-9)
        q, step = p, 1 - p
        for _ in range(17):
            step = step / 2
            trial = q + step
            kl = p * np.log(p / trial) + (1 - p) * np.log((1 - p) / (1 - trial))
            q = np.where(self.n * kl <= np.log1p(self.t * np.log(self.t) ** 2), trial, q)
        best = q >= q.max() - 1e-4
        return best / best.sum()

    def update(self, arm, reward):
        self.t += 1
        self.n[arm] += 1
        self.mean[arm] += (reward - self.mean[arm]) / self.n[arm]
""",
        "a root finder": """
from scipy.optimize import brentq
from scipy.special import rel_entr

class KLUCB:
    def __init__(self, n_arms):
        self.seen = [[] for _ in range(n_arms)]

    def index(self, rewards):
        t, p, top = 1 + sum(map(len, self.seen)), np.mean(rewards), 1 - 1e-9
        def excess(q):
            kl = rel_entr(p, q) + rel_entr(1 - p, 1 - q)
            return len(rewards) * kl - np.log(1 + t * np.log(t) ** 2)
        return 1 if excess(top) <= 0 else brentq(excess, p, top, xtol=1e-7)

    def strategy(self):
        if [] in self.seen:
            return np.eye(len(self.seen))[self.seen.index([])]
        return np.eye(len(self.seen))[np.argmax([self.index(each) for each in self.seen])]

    def update(self, arm, reward):
        self.seen[arm].append(reward)
""",
    },
    slips={
        "a bonus": Slip(
            "one arm at a time",
            {"return low": "return mean + math.sqrt(level / (2 * n))"},
            "hoeffding-bonus",
        ),
        "never moves": Slip("one arm at a time", {"<= level": ">= level"}, "greedy"),
        "ln t": Slip("one arm at a time", {"1 + t * math.log(t) ** 2": "t"}, "plain-logarithm"),
        "pulls so far": Slip(
            "one arm at a time",
            {"1 + t * math.log(t) ** 2": "1 + (t - 1) * math.log(t - 1) ** 2"},
            "round-one-too-low",
        ),
        "f(t)": Slip("one arm at a time", {"math.log(1 + t": "(1 + t"}),
        "square inside": Slip("one arm at a time", {"log(t) ** 2": "log(t ** 2)"}, "square-inside"),
        "0 ln 0": Slip("one arm at a time", {" if a > 0": ""}),
        "reaches 1": Slip("one arm at a time", {"while high - low > 1e-6": "for _ in range(60)"}),
        "too coarse": Slip("one arm at a time", {"1e-6": "0.02"}),
    },
)
