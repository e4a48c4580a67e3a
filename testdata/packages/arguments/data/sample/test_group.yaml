args: [words.txt]
