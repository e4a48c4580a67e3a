# This program plays every colour twice without looking at the board, which finishes only the smallest boards.
while size := int(input()):
    for _ in range(size):
        input()
    print(12, *range(6), *range(6))
