# Each generator's arguments are listed at the top of its source. include/ holds the generators' shared headers.
solution: /submissions/accepted/reference
random_salt: floodit

data:
  sample:
    data:
      - figure:
          in: |
            3
            0 1 2
            1 1 0
            2 0 0
            0
          ans: |
            3
      - rules:
          in: |
            2
            4 4
            4 4
            2
            3 5
            5 3
            4
            0 1 1 1
            2 1 1 1
            3 4 4 4
            1 5 5 0
            0
          ans: |
            0
            2
            6

  secret:
    data:
      - smallest:
          in: |
            1
            0
            0
      - one-cell: random seed={seed} boards=20 side=1 colours=6 clumping=0
      - one-colour: random seed={seed} boards=20 side=1..8 colours=1 clumping=0
      - two-by-two: random seed={seed} boards=20 side=2 colours=2..6 clumping=0
      - small: random seed={seed} boards=20 side=3..4 colours=6 clumping=0
      - medium: random seed={seed} boards=20 side=5..6 colours=6 clumping=0
      - any-size: random seed={seed} boards=20 side=1..7 colours=2..6 clumping=10
      - two-colours: random seed={seed} boards=20 side=8 colours=2 clumping=0
      - few-colours: random seed={seed} boards=20 side=8 colours=3..4 clumping=0
      - clumps: random seed={seed} boards=20 side=8 colours=6 clumping=60
      - chequered: pattern seed={seed} boards=5 side=8 colours=2
      - bands: pattern seed={seed} boards=20 side=3..8 colours=3..6
      # One region winds through the whole board, and the last cell of a row is no neighbour of the next row.
      - winding:
          in: |
            8
            0 1 1 1 1 1 1 1
            2 3 4 5 2 3 4 1
            1 1 1 1 1 1 5 1
            1 2 3 4 5 1 2 1
            1 3 1 1 0 1 3 1
            1 4 1 1 1 1 4 1
            1 5 2 3 4 5 2 1
            1 1 1 1 1 1 1 1
            8
            0 0 0 0 0 0 0 0
            1 1 1 1 1 1 1 0
            0 1 1 1 1 1 1 0
            2 2 2 2 2 2 2 0
            3 2 2 2 2 2 2 0
            4 4 4 4 4 4 4 4
            5 5 5 5 5 5 5 5
            5 5 5 5 5 5 5 4
            0
      - seven: random seed={seed} boards=12 side=7 colours=6 clumping=0
      - full-size:
          generate: random seed={seed} boards=20 side=8 colours=6 clumping=0
          count: 2
      - hard-small: hard seed={seed} boards=20 side=5 work=2000
      - hard-many: hard seed={seed} boards=20 side=8 work=45000
      - hard-one: hard seed={seed} boards=1 side=8 work=1000000
