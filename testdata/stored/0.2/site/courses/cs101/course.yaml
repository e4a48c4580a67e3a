version: 1
name: Programming 1
time_zone: Europe/Berlin
assignments: [hw01, hw02]
counts: last
submissions_per_day: 20
late_days: 3
missing: 0
staff: [ta1]
