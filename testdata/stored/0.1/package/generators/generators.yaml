solution: /submissions/accepted/sum.py
data:
  secret:
    data:
      given: {in: 1 0}
      made: pair.py 5 {seed}
