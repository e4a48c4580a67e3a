problem_format_version: 2025-09
name: The larger number
uuid: b40ae503-4c5f-4ba8-a268-c27a92f786e8
limits:
  time_limit: 1
languages: [cpp, python3]
