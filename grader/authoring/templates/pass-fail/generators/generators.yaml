# `grader generate` writes the tests of this file to data/. The solution below writes their answers.
solution: /submissions/accepted/solution.cpp

# Each generator has a name and a list of files, with its main file first.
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

  # The tests should reach every bound in the statement. {seed} becomes a number that depends on its command.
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
