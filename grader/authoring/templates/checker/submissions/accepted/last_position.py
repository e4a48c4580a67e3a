# This solution prints the last best position and the answers hold the first, so a tie tests the checker.
n = int(input())
values = list(map(int, input().split()))
print(n - values[::-1].index(max(values)))
