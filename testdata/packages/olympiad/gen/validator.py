"""Check the input file, whose path and subtask number are the arguments."""
import sys

with open(sys.argv[1]) as file:
    text = file.read()
count, *numbers = map(int, text.split())
low = 1 if sys.argv[2] == "2" else -10**6
assert text == f"{count}\n{' '.join(map(str, numbers))}\n"
assert 1 <= count == len(numbers) <= 1000
assert all(low <= number <= 10**6 for number in numbers)
