version: 1
name: Homework 1
problems:
  - {package: addup, points: 40}
  - {package: climb, points: 50, show: after_due_date}
rubric: {style: 10}
deadline: 2099-10-05 23:59
late_penalty: {percent_per_day: 10, most_percent: 50}
