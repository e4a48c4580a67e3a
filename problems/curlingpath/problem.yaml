problem_format_version: 2025-09
type: pass-fail
name: Curling Path
uuid: c56dd62b-f873-43bc-bfa8-e25f37217fa9
source: After ICPC Japan Domestic Contest 2006 (Curling 2.0)
keywords: [depth-first search, backtracking, grid]
limits:
  time_limit: 1
  memory: 256
