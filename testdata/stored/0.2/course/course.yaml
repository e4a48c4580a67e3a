version: 1
name: Stored Course
time_zone: Europe/Berlin
assignments: [hw01, hw02]
