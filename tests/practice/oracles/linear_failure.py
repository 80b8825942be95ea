import re

from tests.practice.oracles import oracle


def model_for(outcome):
    """Goes by the wording alone."""
    if outcome.startswith("whether"):
        return "Binary"
    return "Multinomial" if re.search("^which of (three|four|five)|coded 1, 2 or 3", outcome) else "Linear"


@oracle("outcome")
def outcome(outcomes=(), model=None, column=None):
    if column:
        return "Binary" if len(set(column)) == 2 else "Multinomial" if "".join(column).isalpha() else "Linear"
    if not model:
        return model_for(*outcomes)
    (suited,) = (one for one in outcomes if model.startswith(model_for(one)))
    return suited[1:]
