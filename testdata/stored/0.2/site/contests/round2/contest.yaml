name: Round 2
time_zone: Europe/Berlin
start_time: now
duration: 168:00:00
window: 1:00:00
languages: [python3]
medals: {gold: 1, silver: 1, bronze: 1}
