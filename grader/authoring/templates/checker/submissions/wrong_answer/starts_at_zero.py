# This program overlooks negative values. Add a submission here for each mistake that the tests must catch.
input()
best, position = 0, 1
for index, value in enumerate(map(int, input().split()), 1):
    if value > best:
        best, position = value, index
print(position)
