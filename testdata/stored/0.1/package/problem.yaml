problem_format_version: 2025-09
name: Sum
uuid: 2
limits: {time_limit: 5}
