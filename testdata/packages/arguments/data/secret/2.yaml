args: [birds/night.txt]
