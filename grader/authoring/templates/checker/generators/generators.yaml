# `grader generate` turns this file into data/. The solution writes the answers.
solution: /submissions/accepted/solution.cpp

# Each generator's files, its main one first.
generators:
  uniform: [uniform.cpp, kit.hpp]
  increasing: [increasing.py, kit.py]

data:
  sample:
    data:
      - tie:
          in: |
            4
            7 -1 7 2

  # Reach every bound of the statement. {seed} stands for a number that depends on the rest of its line.
  secret:
    data:
      - one:
          in: |
            1
            1000000000
      - lowest:
          in: |
            2
            -1000000000 -5
      - many-ties: uniform n=10 max=2 seed={seed}
      - negative: increasing n=1000 low=-1000000000 high=-1 seed={seed}
      - largest: uniform n=100000 max=1000000000 seed={seed}
