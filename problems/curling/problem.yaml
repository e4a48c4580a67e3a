problem_format_version: 2025-09
type: pass-fail
name: Curling
uuid: 8fd15931-f43d-4bd9-9954-82f8ed54d9eb
source:
  - ICPC Japan Domestic Contest 2006 (Curling 2.0)
  - POJ 3009
keywords: [depth-first search, backtracking, grid]
limits:
  time_limit: 1
  memory: 256
