# This program always plays the colour that gains the most cells, which is not always part of a shortest game.
def grow(region, colour):
    region, stack = set(region), list(region)
    while stack:
        r, c = stack.pop()
        for cell in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if cell not in region and board.get(cell) == colour:
                region.add(cell)
                stack.append(cell)
    return region


while n := int(input()):
    board = {(r, c): int(word) for r in range(n) for c, word in enumerate(input().split())}
    region = grow({(0, 0)}, board[0, 0])
    moves = 0
    while len(region) < n * n:
        region = max((grow(region, colour) for colour in range(6)), key=len)
        moves += 1
    print(moves)
