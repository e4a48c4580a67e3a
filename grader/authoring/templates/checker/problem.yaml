problem_format_version: 2025-09
type: pass-fail
name: New problem
uuid: 00000000-0000-0000-0000-000000000000
limits:
  time_limit: 1  # Seconds. Without this line, grader derives the limit from the accepted submissions.
  memory: 256  # MiB.
