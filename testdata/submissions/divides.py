# Run-time error: it divides by the sum, which may be zero.
a, b = map(int, input().split())
print((a + b) * (a + b) // (a + b))
