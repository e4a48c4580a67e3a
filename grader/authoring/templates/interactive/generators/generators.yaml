# `grader generate` turns this file into data/. Only the output validator sees an input.
solution: /submissions/accepted/solution.cpp

# Each generator's files, its main one first.
generators:
  uniform: [uniform.cpp, kit.hpp]
  edge: [edge.py, kit.py]

data:
  sample:
    data:
      - ten:
          in: |
            10 7
          # Shown in the statement: < is the judge, and > the submission.
          interaction: |
            <10
            >5
            <higher
            >8
            <lower
            >6
            <higher
            >7
            <correct

  # Reach every bound of the statement. {seed} stands for a number that depends on the rest of its line.
  secret:
    data:
      - one:
          in: |
            1 1
      - last:
          in: |
            1000000000 1000000000
      - small: uniform n=20 seed={seed}
      - near-an-end: edge n=1000 seed={seed}
      - largest: uniform n=1000000000 seed={seed}
