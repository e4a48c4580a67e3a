# The generator's arguments are listed at the top of its source. The answers show what is possible, but the
# scores do not depend on them.
solution: /submissions/accepted/reference
random_salt: floodbig

data:
  sample:
    data:
      - figure:
          in: |
            4
            2 2 1 2
            2 2 1 1
            1 0 2 2
            2 0 0 1
            0
      - rules:
          in: |
            2
            5 5
            5 5
            3
            0 1 0
            3 3 4
            0 4 4
            0

  secret:
    data:
      1-small:
        test_group.yaml:
          max_score: 20
          score_aggregation: pass-fail
          input_validator_args: ["8"]
        data:
          - one-cell: random seed={seed} boards=1 side=1 colours=6 clumping=0
          - tiny: random seed={seed} boards=3 side=2..4 colours=3..6 clumping=0
          - two-colours: random seed={seed} boards=3 side=8 colours=2 clumping=0
          - six-colours: random seed={seed} boards=3 side=8 colours=6 clumping=0
      2-medium:
        test_group.yaml:
          max_score: 40
          score_aggregation: sum
          input_validator_args: ["12"]
          output_validator_args: [scored]
        data:
          - any-size: random seed={seed} boards=3 side=9..11 colours=6 clumping=0
          - four-colours: random seed={seed} boards=3 side=12 colours=4 clumping=0
          - clumps: random seed={seed} boards=3 side=12 colours=6 clumping=30
          - six-colours: random seed={seed} boards=3 side=12 colours=6 clumping=0
      3-large:
        test_group.yaml:
          max_score: 40
          score_aggregation: sum
          require_pass: secret/1-small
          output_validator_args: [scored]
        data:
          - clumps: random seed={seed} boards=3 side=30 colours=6 clumping=20
          - six-colours: random seed={seed} boards=3 side=30 colours=6 clumping=0
