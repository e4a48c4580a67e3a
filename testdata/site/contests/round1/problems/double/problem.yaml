problem_format_version: 2025-09
type: scoring
name: Twice as Much
limits:
  time_limit: 1
  memory: 256
