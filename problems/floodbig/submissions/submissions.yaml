# No submission uses randomness or the clock, so each always gets the same score, which lies in its range.
accepted/reference:
  score: [96, 97]
accepted/area_beam.py:
  score: [84, 85]
accepted/Distances.java:
  score: [75, 76]
accepted/greedy.cpp:
  score: 20
time_limit_exceeded/looks_ahead.py:
  score: [41, 42]
  secret/3-large:
    score: 0
wrong_answer/*:
  score: 0
  message: the region lacks
run_time_error/needs_a_move.py:
  score: [28, 29]
