# Each generator's arguments are listed at the top of its source. include/ holds the generators' shared headers.
solution: /submissions/accepted/reference
random_salt: curling

data:
  sample:
    data:
      - figure:
          in: |
            6 4
            0 0 0 0 0 0
            2 0 0 0 1 0
            0 0 0 0 0 3
            0 0 0 1 0 0
            0 0
          ans: |
            3
      - rules:
          in: |
            4 1
            0 3 0 2
            4 1
            2 1 0 3
            5 1
            2 0 1 1 3
            3 2
            2 0 0
            0 0 3
            0 0
          ans: |
            1
            -1
            3
            -1

  secret:
    data:
      - smallest:
          in: |
            2 1
            2 3
            2 1
            3 2
            2 2
            2 0
            0 3
            2 2
            2 1
            3 1
            0 0
      # In these boards, in order, the stone is walled in, stops on the start square, and stops where a block was.
      - corner-cases:
          in: |
            3 3
            0 1 3
            1 2 1
            0 1 0
            5 1
            3 1 2 0 1
            5 2
            2 0 1 1 0
            0 0 3 0 0
            0 0
      # A row of 9 blocks takes 10 throws, and a row of 10 blocks would take 11.
      - tunnels:
          in: |
            12 1
            2 0 1 1 1 1 1 1 1 1 1 3
            13 1
            2 0 1 1 1 1 1 1 1 1 1 1 3
            20 1
            3 1 1 1 1 1 1 1 1 1 0 0 0 0 0 0 0 0 0 2
            20 1
            3 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 2
            0 0
      - tiny: random seed={seed} boards=100 width=2..4 height=1..4 blocks=10..60
      - one-row: random seed={seed} boards=100 width=2..20 height=1 blocks=10..80
      - two-columns: random seed={seed} boards=100 width=2 height=1..20 blocks=10..60
      - wide: random seed={seed} boards=100 width=20 height=2..5 blocks=20..50
      - tall: random seed={seed} boards=100 width=3..5 height=20 blocks=20..50
      - no-blocks: random seed={seed} boards=100 width=2..20 height=1..20 blocks=0
      - all-blocks: random seed={seed} boards=100 width=2..20 height=1..20 blocks=100
      - any-shape: random seed={seed} boards=100 width=2..20 height=1..20 blocks=5..70
      - sparse: random seed={seed} boards=100 width=20 height=20 blocks=5..15
      - quarter: random seed={seed} boards=100 width=20 height=20 blocks=25
      - dense: random seed={seed} boards=40 width=20 height=20 blocks=40..70
      - every-answer: exact seed={seed} boards=60 throws=1..11 width=6..14 height=6..14 blocks=20..60
      - ten-throws: exact seed={seed} boards=25 throws=10 width=8..20 height=8..20 blocks=20..65
      - eleven-throws: exact seed={seed} boards=25 throws=11 width=8..20 height=8..20 blocks=20..65
      - hard-ten: hard seed={seed} boards=100 throws=10 work=30000 width=20 height=20 blocks=35..50
      - hard-unsolvable: hard seed={seed:1} boards=100 throws=11 work=40000 width=20 height=20 blocks=35..50
