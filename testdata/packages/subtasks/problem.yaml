problem_format_version: 2025-09
type: scoring
name: Triangular numbers
uuid: dff8815f-6e42-4804-b95b-d6f781a28ab7
limits:
  time_limit: 1
