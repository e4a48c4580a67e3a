problem_format_version: 2025-09
type: scoring
name: Triple
limits:
  time_limit: 1
  memory: 256
