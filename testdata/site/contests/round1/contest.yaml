name: Round 1
time_zone: Europe/Berlin
start_time: 2026-10-01 18:00
duration: 2:00:00
languages: [c, python3]
practice: true
