problem_format_version: 2025-09
name: {en: Adding Up, de: Addieren}
limits:
  time_limit: 1
  memory: 256
