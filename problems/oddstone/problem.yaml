problem_format_version: 2025-09
type: [pass-fail, interactive]
name: The Odd Stone
uuid: ab061464-67df-4311-88bd-e40191743bd0
keywords: [ternary search, weighing]
limits:
  time_limit: 1
  memory: 256
