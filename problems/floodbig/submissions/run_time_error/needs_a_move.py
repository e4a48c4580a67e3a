# This program looks three moves ahead, but has no move to choose from if the board starts finished.
# It therefore fails the small group, and gets nothing for the large group, where it would beat the baseline.
def options(owned):
    for colour, cells in by_colour.items():
        reach = owned
        while fresh := (reach * 2 | reach // 2 | reach << 32 | reach >> 32) & cells & ~reach:
            reach |= fresh
        if reach != owned:
            yield colour, reach


def promise(owned, depth):
    ahead = [promise(reach, depth - 1) for _, reach in options(owned)] if depth else []
    return max(ahead, default=(owned.bit_count(), depth))


while n := int(input()):
    by_colour = {}
    for y in range(n):
        for x, colour in enumerate(input().split()):
            by_colour[colour] = by_colour.get(colour, 0) | 1 << 32 * y + x
    owned = dict(options(1)).get(next(iter(by_colour)), 1)
    moves = []
    while not moves or owned.bit_count() < n * n:
        colour, owned = max(options(owned), key=lambda option: promise(option[1], 2))
        moves.append(colour)
    print(len(moves), *moves)
