# Prints the right sum, but to standard output.
with open("input.txt") as source:
    print(sum(map(int, source.read().split())))
