# This solution keeps the suspects as a range, whose slices cost nothing.
for _ in range(int(input())):
    suspects = range(1, int(input()) + 1)
    while len(suspects) > 1:
        size = -(-len(suspects) // 3)
        parts = {"left": suspects[:size], "right": suspects[size : 2 * size], "equal": suspects[2 * size :]}
        print("?", suspects[0], suspects[size], size, flush=True)
        suspects = parts[input()]
    print("!", suspects[0], flush=True)
