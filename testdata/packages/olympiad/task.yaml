name: olympiad
title: The largest number
time_limit: 1
memory_limit: 256
infile: ""
outfile: ""
primary_language: en
public_testcases: 0
