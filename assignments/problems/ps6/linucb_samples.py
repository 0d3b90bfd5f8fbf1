"""Sample answers to `linucb`."""

from autograder.samples import Samples, Slip

linucb = Samples(
    correct={
        "inverting": """
class LinUCB:
    def __init__(self, n_arms, n_features, width, ridge):
        self.width = width
        self.V = ridge * np.eye(n_features)
        self.b = np.zeros(n_features)

    def strategy(self, features):
        self.features = features
        inverse = np.linalg.inv(self.V)
        theta = inverse @ self.b
        scores = [theta @ x + self.width * math.sqrt(x @ inverse @ x) for x in features]
        return np.eye(len(scores))[np.argmax(scores)]

    def update(self, arm, reward):
        x = self.features[arm]
        self.V += np.outer(x, x)
        self.b += reward * x
""",
        "a model for each arm, all told alike": """
class LinUCB:
    def __init__(self, n_arms, n_features, width, ridge):
        self.width = width
        self.inverses = [np.eye(n_features) / ridge for _ in range(n_arms)]
        self.thetas = [np.zeros(n_features) for _ in range(n_arms)]

    def strategy(self, features):
        self.shown = features
        parts = zip(features, self.thetas, self.inverses)
        scores = np.array([x @ theta + self.width * (x @ A @ x) ** 0.5 for x, theta, A in parts])
        best = scores >= scores.max() - 1e-4
        return best / best.sum()

    def update(self, arm, reward):
        x = self.shown[arm]
        for a in range(len(self.thetas)):
            u = self.inverses[a] @ x
            self.inverses[a] -= np.outer(u, u) / (1 + x @ u)
            self.thetas[a] += self.inverses[a] @ x * (reward - x @ self.thetas[a])
""",
        "least squares from scratch, drawing among ties": """
class LinUCB:
    def __init__(self, n_arms, n_features, width, ridge):
        self.rows = list(math.sqrt(ridge) * np.eye(n_features))
        self.targets, self.width = [0] * n_features, width

    def strategy(self, features):
        self.last = features
        mix = features @ np.linalg.pinv(np.array(self.rows))
        scores = mix @ self.targets + self.width * np.linalg.norm(mix, axis=1)
        arm = np.random.choice(np.flatnonzero(np.isclose(scores, scores.max())))
        return [float(a == arm) for a in range(len(scores))]

    def update(self, arm, reward):
        self.rows.append(self.last[arm])
        self.targets.append(reward)
""",
    },
    slips={
        "greedy": Slip("inverting", {" + self.width * math.sqrt(x @ inverse @ x)": ""}, "no-bonus"),
        "apart": Slip(
            "a model for each arm, all told alike",
            {"range(len(self.thetas))": "[arm]"},
            "one-model-for-each-arm",
        ),
        "diagonal": Slip("inverting", {"np.outer(x, x)": "np.diag(x ** 2)"}, "diagonal-only"),
        "all rows": Slip(
            "inverting", {"np.outer(x, x)": "self.features.T @ self.features"}, "every-arm-counted"
        ),
        "transposed": Slip("inverting", {"np.outer(x, x)": "x @ x.T"}, "inner-product"),
        "never below 0": Slip("inverting", {"argmax(scores)": "argmax(np.maximum(scores, 0))"}),
        "its own choice": Slip(
            "inverting",
            {
                "return np.eye": "self.best = np.argmax(scores)\n        return np.eye",
                "self.features[arm]": "self.features[self.best]",
            },
        ),
        "no root": Slip("inverting", {"math.sqrt": ""}),
        "V for its inverse": Slip("inverting", {"x @ inverse @ x": "x @ self.V @ x"}),
        "no ridge": Slip("inverting", {"ridge * ": ""}),
        "width under the root": Slip(
            "inverting", {"self.width * math.sqrt(": "math.sqrt(self.width * "}
        ),
    },
)
