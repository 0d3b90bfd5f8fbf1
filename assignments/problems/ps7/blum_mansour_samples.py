"""Sample answers to `blum_mansour`."""

from autograder.samples import Samples, Slip

blum_mansour = Samples(
    correct={
        "linear equations": """
class BlumMansour:
    def __init__(self, n_arms, learners):
        self.n_arms, self.learners = n_arms, learners

    def strategy(self):
        Q = np.array([each.strategy() for each in self.learners])
        A = Q.T - np.eye(self.n_arms)
        A[-1] = 1
        self.p = np.linalg.solve(A, np.eye(self.n_arms)[-1])
        return self.p

    def update(self, rewards):
        for a, each in enumerate(self.learners):
            each.update(self.p[a] * rewards)
""",
        "an eigenvector, asking twice": """
class BlumMansour:
    def __init__(self, n_arms, learners):
        self.inner = list(learners)

    def strategy(self):
        values, vectors = np.linalg.eig(np.column_stack([each.strategy() for each in self.inner]))
        p = vectors[:, np.argmin(abs(values - 1))].real
        return p / p.sum()

    def update(self, rewards):
        told = np.outer(self.strategy(), rewards)
        while len(told):
            self.inner[len(told) - 1].update(rewards=told[-1])
            told = told[:-1]
""",
        "a lazy chain, squared": """
class BlumMansour:
    def __init__(self, n_arms, learners):
        self.learners = learners

    def strategy(self):
        Q = np.array([each.strategy() for each in self.learners])
        Q = (Q + np.eye(len(Q))) / 2
        for _ in range(20):
            Q = Q @ Q
        self.p = list(Q.mean(axis=0))
        return self.p

    def update(self, rewards):
        for share, each in zip(self.p, self.learners):
            each.update(np.array([share * r for r in rewards]))
""",
    },
    slips={
        "averages": Slip(
            "linear equations",
            {"np.linalg.solve(A, np.eye(self.n_arms)[-1])": "Q.mean(axis=0)"},
            "mean-of-the-rows",
        ),
        "whole rewards": Slip("linear equations", {"self.p[a] * ": ""}, "rewards-not-shared"),
        "by arm": Slip("linear equations", {"self.p[a]": "self.p"}, "shared-by-arm"),
        "not lazy": Slip(
            "a lazy chain, squared", {"(Q + np.eye(len(Q))) / 2": "Q"}, "repeated-steps"
        ),
        "too few steps": Slip("a lazy chain, squared", {"(20)": "(9)"}, "repeated-steps"),
        "nothing to share": Slip(
            "linear equations", {"each.update(": "rewards.any() and each.update("}
        ),
        "not transposed": Slip("linear equations", {"Q.T": "Q"}),
        "complex": Slip("an eigenvector, asking twice", {".real": ""}),
        "divides": Slip("linear equations", {"self.p[a] * rewards": "rewards / self.p[a]"}),
    },
)
