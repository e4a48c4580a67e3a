# `grader generate` writes the tests of this file to data/. The solution below writes their answers.
solution: /submissions/accepted/solution.cpp

# Each generator has a name and a list of files, with its main file first.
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

  # The tests should reach every bound in the statement. {seed} becomes a number that depends on its command.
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
