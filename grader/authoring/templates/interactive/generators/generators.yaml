# `grader generate` writes the tests of this file to data/. Only the interactor sees a test's input.
solution: /submissions/accepted/solution.cpp

# Each generator has a name and a list of files, with its main file first.
generators:
  uniform: [uniform.cpp, kit.hpp]
  edge: [edge.py, kit.py]

data:
  sample:
    data:
      - ten:
          in: |
            10 7
          # The statement shows this dialogue. The judge writes the lines with <, and the submission those with >.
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

  # The tests should reach every bound in the statement. {seed} becomes a number that depends on its command.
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
