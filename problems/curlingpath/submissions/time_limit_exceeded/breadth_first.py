# This breadth-first search tracks the stone and the set of removed blocks. It is right, but too slow in Python.
def shortest(grid, y, x):
    layer = {(y, x, frozenset()): ""}
    for _ in range(10):
        following = {}
        for (y, x, gone), path in layer.items():
            for letter, dy, dx in (("U", -1, 0), ("D", 1, 0), ("L", 0, -1), ("R", 0, 1)):
                i, j = y + dy, x + dx
                while 0 <= i < len(grid) and 0 <= j < len(grid[0]):
                    if grid[i][j] == "3":
                        return path + letter
                    if grid[i][j] == "1" and (i, j) not in gone:
                        if (i - dy, j - dx) != (y, x):
                            following[i - dy, j - dx, gone | {(i, j)}] = path + letter
                        break
                    i, j = i + dy, j + dx
        layer = following
    return ""


while height := int(input().split()[1]):
    grid = [input().split() for _ in range(height)]
    top = next(y for y in range(height) if "2" in grid[y])
    path = shortest(grid, top, grid[top].index("2"))
    print(len(path) or -1, *path)
