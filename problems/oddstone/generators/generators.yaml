# Only the interactor sees an input. It holds the number of rounds, and each round's stones and heavy stone.
# The interactor needs no answers, so there is no `solution`.
random_salt: oddstone

data:
  sample:
    data:
      - figure:
          in: |
            2
            9 6
            2 1
          interaction: |
            <2
            <9
            >? 1 4 3
            <right
            >? 4 5 1
            <equal
            >! 6
            <2
            >? 1 2 1
            <left
            >! 1
          in.download: |
            2
            9
            right
            equal
            2
            left
          ans.download: |
            ? 1 4 3
            ? 4 5 1
            ! 6
            ? 1 2 1
            ! 1

  secret:
    data:
      # A lone stone allows no weighing at all.
      - one-stone:
          in: |
            2
            1 1
            3 2
      - few: random seed={seed} rounds=100 stones=2..5 ends=0
      - small: random seed={seed} rounds=100 stones=6..30 ends=20
      - medium: random seed={seed} rounds=50 stones=31..3000 ends=10
      - at-the-ends: random seed={seed} rounds=50 stones=2..3000 ends=100
      # With a power of three, every weighing must split the suspects exactly.
      - twenty-seven: random seed={seed} rounds=100 stones=27 ends=10
      - power: random seed={seed} rounds=30 stones=6561 ends=10
      - below-a-power: random seed={seed} rounds=50 stones=726..728 ends=20
      - above-a-power: random seed={seed} rounds=50 stones=730..732 ends=20
      - largest-power: random seed={seed} rounds=1 stones=531441 ends=0
      - largest: random seed={seed} rounds=100 stones=1000000 ends=10
