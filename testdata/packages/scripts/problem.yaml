problem_format_version: 2025-09
name: A divisor
uuid: 79221174-e41b-4fda-9e0c-877d64f1e1db
limits:
  time_limit: 1
