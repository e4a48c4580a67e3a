problem_format_version: 2025-09
type: scoring
name: Big Flood-it
uuid: 860c1ced-958d-4445-9077-882163248fb6
source: After POJ 4007 (Flood-it)
keywords: [beam search, optimisation, flood fill]
limits:
  time_limit: 1
  memory: 256
