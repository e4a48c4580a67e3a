version: 1
name: Example Site
time_zone: Europe/Berlin
languages: [c, python3]
series:
  - {id: league, name: League, contests: [round1, round2]}
