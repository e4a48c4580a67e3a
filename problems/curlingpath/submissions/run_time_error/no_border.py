# This program never checks whether the stone has left the board, so a throw over the edge raises a KeyError.
def deepen(rink, y, x, left):
    for name, (dy, dx) in {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}.items():
        n = 1
        while rink[y + n * dy, x + n * dx] in "02":
            n += 1
        hit = y + n * dy, x + n * dx
        if rink[hit] == "3":
            return [name]
        if n > 1 and left > 1 and (tail := deepen({**rink, hit: "0"}, hit[0] - dy, hit[1] - dx, left - 1)):
            return [name] + tail
    return []


while (size := input().split()) != ["0", "0"]:
    rink = {(y, x): kind for y in range(int(size[1])) for x, kind in enumerate(input().split())}
    (start,) = (square for square in rink if rink[square] == "2")
    for depth in range(1, 11):
        if found := deepen(rink, *start, depth):
            break
    print(len(found) or -1, *found)
