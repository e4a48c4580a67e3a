accepted/formula.py:
  score: 100
wrong_answer/overflows.py:
  score: 30
wrong_answer/misses_one.py:
  score: 0
