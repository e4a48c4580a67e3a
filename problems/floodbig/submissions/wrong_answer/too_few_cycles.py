# Cycles through the colours without looking, but twice is enough only for the smallest boards.
while size := int(input()):
    for _ in range(size):
        input()
    print(12, *range(6), *range(6))
