"""Each module here works out some skills' answers, from what is given and without lib."""

ORACLES = {}


def oracle(*keys):
    """It gets `given` as keywords, and returns the number, the numbers, or a part of the right option's words."""

    def register(function):
        ORACLES.update(dict.fromkeys(keys, function))
        return function

    return register
