# This depth-first search visits only the squares from which an easier game can be won in the remaining throws.
# In the easier game, any block that could have been hit may count as gone.
import sys

WIDTH = 21  # A spare column separates the rows of a board, which is one integer.
WAYS = {"U": -WIDTH, "D": WIDTH, "L": -1, "R": 1}


def move(squares, step):
    return squares << step if step > 0 else squares >> -step


def slide(stones, step, passable):
    entered = 0
    while stones := move(stones, step) & passable & ~entered:
        entered |= stones
    return entered


def useful_squares(stone, free, blocks, goal, throws):
    """Returns, for each throw from the last to the first, the squares where it can start in a win of the easier game."""
    stages, stones = [], stone
    for _ in range(throws):
        stages.append((stones, free))
        hits = [(step, move(slide(stones, step, free), step) & blocks) for step in WAYS.values()]
        stones = 0
        for step, hit in hits:
            stones |= move(hit, -step)
            free |= hit
    useful = []
    for stones, free in reversed(stages):
        origins = 0
        for step in WAYS.values():
            ends = useful[-1] & move(blocks, -step) & free if useful else goal
            origins |= move(ends | slide(ends, -step, free), -step)
        useful.append(origins & stones)
    return useful


def search(stone, free, blocks, goal, throws, useful=None):
    if throws >= 4 or useful is None:
        useful = useful_squares(stone, free, blocks, goal, throws)
    if not stone & useful[throws - 1]:
        return None
    for way, step in WAYS.items():
        stop = stone
        while (ahead := move(stop, step)) & free:
            if ahead == goal:
                return way
            stop = ahead
        if throws > 1 and ahead & blocks and stop != stone and stop & useful[throws - 2]:
            if rest := search(stop, free | ahead, blocks ^ ahead, goal, throws - 1, useful):
                return way + rest
    return None


tokens = iter(sys.stdin.read().split())
while columns := int(next(tokens)):
    kinds = dict.fromkeys("0123", 0)
    for y in range(int(next(tokens))):
        for x in range(columns):
            kinds[next(tokens)] |= 1 << (y * WIDTH + x)
    board = kinds["2"], kinds["0"] | kinds["2"] | kinds["3"], kinds["1"], kinds["3"]
    path = next(filter(None, (search(*board, throws) for throws in range(1, 11))), "")
    print(len(path) or -1, *path)
