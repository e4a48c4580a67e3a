# Prints the largest divisor, while the answers hold the smallest.
n = int(input())
print(n // next(d for d in range(2, n) if n % d == 0))
