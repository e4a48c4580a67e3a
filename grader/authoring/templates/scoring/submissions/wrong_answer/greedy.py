# This program takes the largest values first. Add a submission here for each mistake that the tests must catch.
n = int(input())
values = list(map(int, input().split()))
chosen = [0] * (n + 1)
for i in sorted(range(n), key=values.__getitem__, reverse=True):
    if values[i] > 0 and not chosen[i - 1] and not chosen[i + 1]:
        chosen[i] = 1
print(*chosen[:n])
