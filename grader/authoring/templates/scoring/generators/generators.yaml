# `grader generate` writes the tests of this file to data/. The solution below writes their answers.
solution: /submissions/accepted/solution.cpp

# Each generator has a name and a list of files, with its main file first.
generators:
  uniform: [uniform.cpp, kit.hpp]
  increasing: [increasing.py, kit.py]

data:
  sample:
    data:
      - five:
          in: |
            5
            4 1 -2 1 3

  # Each subtask's tests should reach all its bounds. {seed} becomes a number that depends on its command.
  secret:
    data:
      1-small:
        test_group.yaml:
          max_score: 40
          score_aggregation: pass-fail  # A submission earns the points only if it passes every test.
          input_validator_args: [max_n=10]
        data:
          - lowest:
              in: |
                1
                -1000000000
          - highest:
              in: |
                3
                999999999 1000000000 999999999
          - peak:
              in: |
                4
                2 3 2 -1
          - mixed: uniform n=10 max=10 seed={seed}
      2-large:
        test_group.yaml:
          max_score: 60
          score_aggregation: sum  # The tests share the points equally.
          output_validator_args: [partial]
        data:
          - positive: increasing n=1000 low=1 high=1000000000 seed={seed}
          - largest: uniform n=100000 max=1000000000 seed={seed}
