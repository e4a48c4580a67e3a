# `grader generate` turns this file into data/. The solution writes the answers.
solution: /submissions/accepted/solution.cpp

# Each generator's files, its main one first.
generators:
  uniform: [uniform.cpp, kit.hpp]
  increasing: [increasing.py, kit.py]

data:
  sample:
    data:
      - three:
          in: |
            3
            4 -1 2

  # Reach every bound of the statement. {seed} stands for a number that depends on the rest of its line.
  secret:
    data:
      - lowest:
          in: |
            1
            -1000000000
      - highest:
          in: |
            3
            1000000000 1000000000 1000000000
      - small: uniform n=10 max=10 seed={seed}
      - positive: increasing n=1000 low=1 high=1000000000 seed={seed}
      - largest: uniform n=100000 max=1000000000 seed={seed}
