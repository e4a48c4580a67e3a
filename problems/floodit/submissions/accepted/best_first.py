# This A* search works on bit boards. Its lower bound is the length of an easier game, in which a move that
# finishes no colour floods every colour at once.
import heapq
import sys

STRIDE = 9  # One spare column keeps the rows apart.


def around(cells):
    return cells << 1 | cells >> 1 | cells << STRIDE | cells >> STRIDE


def fewest_moves(colours):
    patch_of = {}
    for colour in colours:
        while colour:
            patch = colour & -colour
            while fresh := around(patch) & colour & ~patch:
                patch |= fresh
            colour ^= patch
            rest = patch
            while rest:
                patch_of[rest & -rest] = patch
                rest &= rest - 1
    board = sum(colours)
    in_large_patch = sum(cell for cell, patch in patch_of.items() if cell != patch)

    def frontier(region):
        cells = around(region) & board & ~region
        rest = cells & in_large_patch
        while rest:
            patch = patch_of[rest & -rest]
            cells |= patch
            rest &= ~patch
        return cells

    def bound(region):
        moves = 0
        while region != board:
            edge = frontier(region)
            hidden = board ^ region ^ edge
            finished = [edge & colour for colour in colours if edge & colour and not hidden & colour]
            region |= sum(finished) or edge
            moves += len(finished) or 1
        return moves

    best = {patch_of[1]: 0}
    heap = [(0, 0, patch_of[1])]
    while True:
        _, minus_moves, region = heapq.heappop(heap)
        if region == board:
            return -minus_moves
        moves = 1 - minus_moves
        edge = frontier(region)
        options = [colour for colour in colours if edge & colour]
        finishing = [colour for colour in options if not colour & ~(region | edge)]
        for colour in finishing[:1] or options:
            grown = region | edge & colour
            if moves < best.get(grown, 99):
                best[grown] = moves
                heapq.heappush(heap, (moves + bound(grown), -moves, grown))


def main():
    numbers = map(int, sys.stdin.read().split())
    while n := next(numbers):
        colours = [0] * 6
        for i in range(n * n):
            colours[next(numbers)] |= 1 << (i // n * STRIDE + i % n)
        print(fewest_moves(colours))


main()
