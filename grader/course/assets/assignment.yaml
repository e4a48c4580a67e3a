version: 1
name: {{name}}

problems:
{{problems}}
    # id: sum                  # its column in the grades; the default is the package's name
    # files: ["task1.*"]       # the default is any file or folder with the id in its name
    # starter: starter         # the code that you gave out, which similarity leaves aside

# How much of each test the students see: nothing, verdict, line or everything.
show:
  samples: everything
  secret: line

time_zone: {{zone}}
# deadline: {{deadline}} 23:59
# late_penalty: {percent_per_day: 10, most_percent: 50, grace_minutes: 5}
# hand_in_time: commit         # for plain folders: commit, files or on_time

# extensions:
#   "0042": 3 days

# overrides:
#   - {student: "0042", points: 80, comment: Solved it on paper in the lab.}
#   - {student: "0044", points: +5, comment: Found a wrong test.}
#   - {student: "0043", problem: {{first}}, file: final.py}
