version: 1
name: Stored Site
time_zone: Europe/Berlin
languages: [python3]
