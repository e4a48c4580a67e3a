problem_format_version: 2025-09
name: Sum
uuid: 1
limits: {time_limit: 5}
