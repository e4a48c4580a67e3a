# This depth-first search copies the board for each throw. It is right, but too slow even with PyPy.
def search(ice, stone, throws, best):
    for step in (-22, 22, -1, 1):
        if throws + 1 >= best:
            break
        ahead = stone + step
        while ice[ahead] == "0":
            ahead += step
        if ice[ahead] == "3":
            return throws + 1
        if ice[ahead] == "1" and ahead != stone + step:
            after = ["0" if cell == ahead else kind for cell, kind in enumerate(ice)]
            best = search(after, ahead - step, throws + 1, best)
    return best


while True:
    width, height = map(int, input().split())
    if width == 0:
        break
    ice = ["#"] * 22
    for _ in range(height):
        ice += input().split() + ["#"] * (22 - width)
    ice += ["#"] * 22
    start = ice.index("2")
    ice[start] = "0"
    answer = search(ice, start, 0, 11)
    print(answer if answer <= 10 else -1)
