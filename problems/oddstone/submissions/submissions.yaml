# Each wrong submission must fail for the reason that it was written to show.
wrong_answer/halves.cpp:
  message: more weighings than the
wrong_answer/pads_to_a_power.py:
  message: a pan goes past the last stone

# This submission waits rather than computes, so its time says nothing about the time limit.
time_limit_exceeded/forgets_to_flush.cpp:
  use_for_time_limit: false
