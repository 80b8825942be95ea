import numpy as np

from tests.practice.oracles import oracle


def by_bayes(result, prevalence, sensitivity, specificity):
    """The percentage of such results that are right."""
    likelihood = np.array([[specificity, 100 - sensitivity], [100 - specificity, sensitivity]])
    joint = likelihood[result] * [100 - prevalence, prevalence]
    return 100 * joint[result] / joint.sum()


@oracle("predictive")
def predictive(prevalence, result="", new=0, ratio_of="", **test):
    if ratio_of:  # the odds after the result, from even odds before it
        right = by_bayes(int(ratio_of == "positive"), 50, **test)
        return (right / (100 - right)) ** (1 if ratio_of == "positive" else -1)
    if result:
        return by_bayes(int(result == "positive"), prevalence, **test)
    ways = ["rises" if by_bayes(one, new, **test) > by_bayes(one, prevalence, **test) else "falls" for one in (1, 0)]
    return "PPV {}, and NPV {}".format(*ways)
