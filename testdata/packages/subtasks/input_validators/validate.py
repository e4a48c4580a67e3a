# Accepts one integer from 1 to the bound that the subtask passes, or else to 10^9.
import re
import sys

bound = int(sys.argv[1]) if len(sys.argv) > 1 else 10**9
text = sys.stdin.read()
sys.exit(42 if re.fullmatch(r"[1-9][0-9]*\n", text) and int(text) <= bound else 43)
