version: 1
framework: pytest      # This also runs unittest. The others are junit, gtest, catch2 and unity.
files: [median.py]     # These files are taken from a hand-in.
# requires: [numpy]    # These libraries must be installed before anyone is graded.
tests:                 # The first match counts, and the tests that match share its points.
  - {match: "*test_basic*", points: 20, show: everything}
  - {match: "*", points: 80, show: verdict}
