# The textbook depth-first search, which is right but too slow in Python.
def search(stone, throws, best):
    for step in (-22, 22, -1, 1):
        if throws + 1 >= best:
            break
        ahead = stone + step
        while ice[ahead] == "0":
            ahead += step
        if ice[ahead] == "3":
            return throws + 1
        if ice[ahead] == "1" and ahead != stone + step:
            ice[ahead] = "0"
            best = search(ahead - step, throws + 1, best)
            ice[ahead] = "1"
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
    answer = search(start, 0, 11)
    print(answer if answer <= 10 else -1)
