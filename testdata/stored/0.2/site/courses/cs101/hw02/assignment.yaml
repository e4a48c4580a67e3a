version: 1
name: Homework 2
problems: [duration]
groups: true
attempts: 10
deadline: 2099-10-19 23:59
