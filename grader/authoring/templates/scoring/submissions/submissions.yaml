# This file gives the score, or the range of scores, that `grader verify` expects of each submission.
accepted/*:
  score: 100
wrong_answer/greedy.py:
  score: [50, 60]
