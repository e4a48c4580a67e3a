version: 1
problems: [{package: sum, points: 10}]
