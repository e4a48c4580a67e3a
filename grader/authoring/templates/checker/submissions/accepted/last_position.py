# Differs from the answers where there is a tie, which puts the output validator to the test.
n = int(input())
values = list(map(int, input().split()))
print(n - values[::-1].index(max(values)))
