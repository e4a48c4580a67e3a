problem_format_version: 2025-09
type: pass-fail
name: Flood-it
uuid: bcb71721-2012-43bb-841f-858213adf197
source:
  - POJ 4007 (Flood-it)
  - Wikioi 2495
keywords: [iterative deepening, heuristic search, flood fill]
limits:
  time_limit: 1
  memory: 256
