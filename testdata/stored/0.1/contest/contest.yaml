id: stored
name: Stored
duration: 1:00:00
time_zone: UTC
languages: [c, python3]
