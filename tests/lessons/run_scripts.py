"""Runs a JSON list of scripts from standard input, in any environment, and prints a list of what became of each."""

import io
import json
import sys
import traceback
import warnings
from contextlib import redirect_stdout

import matplotlib.pyplot as plt


def run(source):
    pictures = []

    def show():
        pictures.append(any(axes.has_data() for axes in plt.gcf().axes))
        plt.close()

    plt.show = show
    with redirect_stdout(io.StringIO()) as output, warnings.catch_warnings():
        for category in (UserWarning, RuntimeWarning, FutureWarning):  # those that a learner would be shown
            warnings.simplefilter("error", category)
        warnings.filterwarnings("error", category=DeprecationWarning, module="__main__")
        try:
            exec(source, {"__name__": "__main__"})
        except Exception:
            return {"error": traceback.format_exc(limit=2)}
    return {"printed": output.getvalue(), "pictures": pictures}


if __name__ == "__main__":
    plt.switch_backend("agg")
    print(json.dumps([run(source) for source in json.load(sys.stdin)]))
