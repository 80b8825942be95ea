import re

from scipy.special import chdtrc, chdtri

from tests.practice.oracles import oracle
from tests.practice.oracles.claims import odd_one_out

SIGNS = {"fills|relatives": "Independent", "bands": "Log-odds", "copies|correlation": "collinear", "only": "Enough"}


@oracle("deviance")
def deviance(deviances=(), added=0, critical=0, likelihoods=(), levels=0):
    if likelihoods:
        return -2 * (likelihoods[0] - likelihoods[1]), len(range(1, levels))
    drop = deviances[0] - deviances[1]
    if not added:
        return drop / deviances[0]
    assert critical == round(chdtri(added, 0.05), 2)
    return f"= {drop:g}, so the improvement is {'significant' if chdtrc(added, drop) < 0.05 else 'not'}"


@oracle("assumptions")
def assumptions(finding="", **claims):
    if claims:
        return odd_one_out(**claims)
    (need,) = (need for sign, need in SIGNS.items() if re.search(sign, finding))
    return need
