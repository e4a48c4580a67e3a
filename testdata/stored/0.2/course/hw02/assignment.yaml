version: 1
problems: [{package: ../hw01/sum, points: 20}]
