import sys

from helper import depth

sys.setrecursionlimit(10**6)
feat = input()
if feat == "recurse":
    assert depth(100_000) == 100_000
elif feat == "hoard":
    kept = [[i] * 100_000 for i in range(1000)]
elif feat == "grab":
    kept = [1] * 2**37
elif feat == "throw":
    raise ValueError(feat)
print("done")
