"""Sample answers to `average_profile`."""

from autograder.samples import Samples, Slip

average_profile = Samples(
    correct={
        "adding at every node": """
def average_profile(tree, profiles):
    sums = [np.zeros(len(each)) for each in profiles[0]]

    def walk(node, profile, reach):
        if not isinstance(node, list):
            return
        mover, label, children = node
        for move, child in enumerate(children):
            after = list(reach)
            if mover != "luck":
                after[mover] *= profile[label][move]
                sums[label][move] += after[mover]
            walk(child, profile, after)

    for profile in profiles:
        walk(tree, profile, [1, 1])
    return [s / s.sum() if s.any() else np.full(len(s), 1 / len(s)) for s in sums]
""",
        "each set's past": """
def pasts(node, path=()):
    if not isinstance(node, list):
        return {}
    who, k, below = node
    found = {} if who == "luck" else {k: [step[1:] for step in path if step[0] == who]}
    for a, child in enumerate(below):
        found.update(pasts(child, path + ((who, k, a),)))
    return found

def average_profile(tree, profiles):
    result = []
    for k, past in sorted(pasts(tree).items()):
        weights = [math.prod(profile[j][a] for j, a in past) for profile in profiles]
        rows = [profile[k] for profile in profiles]
        if sum(weights) == 0:
            result.append([1 / len(rows[0])] * len(rows[0]))
        else:
            result.append(np.average(rows, axis=0, weights=weights))
    return result
""",
        "all the profiles at once": """
def average_profile(tree, profiles):
    tables = [np.array(rows) for rows in zip(*profiles)]
    result, waiting = [None] * len(tables), [(tree, np.ones((2, len(profiles))))]
    while waiting:
        node, reach = waiting.pop()
        if type(node) is list and node[0] == "luck":
            waiting += [(child, reach) for child in node[2]]
        elif type(node) is list:
            player, k, children = node
            total = reach[player] @ tables[k] + (reach[player].max() == 0)
            result[k] = total / total.sum()
            for child, column in zip(children, tables[k].T):
                waiting.append((child, reach * np.where([[player == 0], [player == 1]], column, 1)))
    return result
""",
    },
    slips={
        "no weights": Slip("each set's past", {"for j, a in past": "for j, a in []"}, "plain-mean"),
        "both players": Slip(
            "adding at every node",
            {"+= after[mover]": "+= after[0] * after[1]"},
            "both-players-reach",
        ),
        "last move": Slip("each set's past", {"a in past)": "a in past[-1:])"}, "last-move-only"),
        "unguarded": Slip("adding at every node", {"s.any()": "True"}, "zero-over-zero"),
        "halves": Slip(
            "adding at every node",
            {"np.full(len(s), 1 / len(s))": "[0.5, 0.5]"},
            "two-moves-where-unreached",
        ),
        "stopped by luck": Slip(
            "adding at every node",
            {"(node, list):": "(node, list) or node[0] == 'luck':"},
            "nothing-below-luck",
        ),
        "as met": Slip("each set's past", {"sorted(pasts(tree).items())": "pasts(tree).items()"}),
        "the other's": Slip("all the profiles at once", {"reach[player]": "reach[1 - player]"}),
        "over the rounds": Slip("adding at every node", {"s / s.sum()": "s / len(profiles)"}),
        "one list": Slip("adding at every node", {"list(reach)": "reach"}),
    },
)
