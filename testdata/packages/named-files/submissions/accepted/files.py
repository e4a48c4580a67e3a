with open("input.txt") as source, open("output.txt", "w") as target:
    print(sum(map(int, source.read().split())), file=target)
