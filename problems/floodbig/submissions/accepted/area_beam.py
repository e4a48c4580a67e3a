# This beam search keeps the largest regions. A set of cells is one integer, with a bit for each cell.
BEAM = 25


def solve(rows):
    stride = len(rows) + 1
    masks = [0] * 6
    for y, row in enumerate(rows):
        for x, colour in enumerate(row):
            masks[colour] |= 1 << (y * stride + x)

    def grown(region, mask):
        while (larger := region | (region << 1 | region >> 1 | region << stride | region >> stride) & mask) != region:
            region = larger
        return region

    beam = {grown(1, masks[rows[0][0]]): ""}
    while (whole := sum(masks)) not in beam:
        found = {grown(region, masks[c]): moves + str(c) for region, moves in beam.items() for c in range(6)}
        beam = {region: found[region] for region in sorted(found, key=int.bit_count)[-BEAM:]}
    return beam[whole]


while size := int(input()):
    moves = solve([[int(colour) for colour in input().split()] for _ in range(size)])
    print(len(moves), *moves)
