problem_format_version: 2025-09
name: Counting a word
uuid: bb294477-e061-4b01-85fa-ce14f4c70e16
limits:
  time_limit: 1
