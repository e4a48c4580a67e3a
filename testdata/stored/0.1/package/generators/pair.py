import sys
print(sys.argv[1], int(sys.argv[2]) % 9 + 1)
