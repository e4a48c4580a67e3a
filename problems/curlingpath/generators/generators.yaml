# This problem has curling's input format and generators. Each generator's source lists its arguments at the top.
solution: /submissions/accepted/reference
random_salt: curlingpath

data:
  sample:
    data:
      - figure:
          in: |
            4 4
            2 0 0 1
            0 0 0 0
            0 0 3 0
            1 0 0 0
            0 0
      - rules:
          in: |
            3 1
            3 0 2
            3 1
            2 1 3
            6 1
            3 0 1 1 0 2
            0 0

  secret:
    data:
      - smallest:
          in: |
            2 1
            2 3
            2 2
            2 0
            0 3
            0 0
      # A row of 9 blocks takes 10 throws, and a row of 10 blocks would take 11.
      - tunnels:
          in: |
            12 1
            3 1 1 1 1 1 1 1 1 1 0 2
            13 1
            3 1 1 1 1 1 1 1 1 1 1 0 2
            0 0
      - tiny: random seed={seed} boards=100 width=2..4 height=1..4 blocks=10..60
      - one-row: random seed={seed} boards=100 width=2..20 height=1 blocks=10..80
      - tall: random seed={seed} boards=50 width=2..4 height=20 blocks=20..50
      - any-shape: random seed={seed} boards=30 width=2..20 height=1..20 blocks=5..70
      - quarter: random seed={seed} boards=20 width=20 height=20 blocks=25
      - every-answer: exact seed={seed} boards=25 throws=1..11 width=6..12 height=6..12 blocks=20..60
      - ten-or-eleven: exact seed={seed} boards=10 throws=10..11 width=8..14 height=8..14 blocks=20..65
      # With this seed, the plain Python search is much slower than the pruned one.
      - hard: hard seed=1 boards=68 throws=10 work=15000 width=20 height=20 blocks=50..60
