# Accepts one line with two integers of up to nine digits.
import re
import sys

sys.exit(42 if re.fullmatch(r"(0|-?[1-9][0-9]{0,8}) (0|-?[1-9][0-9]{0,8})\n", sys.stdin.read()) else 43)
