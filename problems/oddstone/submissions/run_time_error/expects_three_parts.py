# This program cuts the suspects into pieces of a third, rounded up. Two or four suspects make only two pieces,
# so unpacking three fails.
rounds = int(input())
for _ in range(rounds):
    pile = range(1, int(input()) + 1)
    while len(pile) != 1:
        step = (len(pile) + 2) // 3
        left, right, rest = (pile[i : i + step] for i in range(0, len(pile), step))
        print("?", left.start, right.start, step, flush=True)
        pile = dict(left=left, right=right, equal=rest)[input()]
    print("!", pile.start, flush=True)
