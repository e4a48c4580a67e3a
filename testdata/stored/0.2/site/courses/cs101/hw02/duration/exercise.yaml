version: 1
framework: pytest
files: [duration.py]
tests:
  - {match: "*test_basic*", points: 40, show: everything}
  - {match: "*", points: 60, show: verdict}
