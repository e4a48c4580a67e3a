version: 1
name: Homework 1

problems:
  - {package: problems/addup, points: 40}
  - {package: problems/climb, points: 60}

time_zone: Europe/Berlin
deadline: 2026-10-05 23:59
late_penalty: {percent_per_day: 10, most_percent: 50}

extensions:
  Kim, Kai: 3 days

overrides:
  - {student: "Kim, Kai", submitted: 2026-10-08 09:15}
  - {student: "Gal, Gil", problem: climb, points: 30, comment: Shown on paper.}
