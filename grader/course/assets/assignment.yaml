version: 1
name: {{name}}

problems:
{{problems}}
    # id: sum                  # This names its column in the grades. The default is the package's name.
    # files: ["task1.*"]       # The default is any file or folder with the id in its name.
    # starter: starter         # The similarity check ignores this code, which you gave out.

# This sets how much of each test the students see: nothing, verdict, line or everything.
show:
  samples: everything
  secret: line

# These items are marked by hand in marks.csv, and their points add to the problems' points.
# rubric: {style: 10}
# ignore_prompts: true         # Accept "Enter a number: " and "The sum is 7." around the answer.
# failing_input: true          # Show each failing student a small input, made by the problem's generator.

time_zone: {{zone}}
# deadline: {{deadline}} 23:59
# late_penalty: {percent_per_day: 10, most_percent: 50, grace_minutes: 5}
# hand_in_time: commit         # For plain folders, choose commit, files or on_time.

# extensions:
#   "0042": 3 days

# overrides:
#   - {student: "0042", points: 80, comment: Solved it on paper in the lab.}
#   - {student: "0044", points: +5, comment: Found a wrong test.}
#   - {student: "0043", problem: {{first}}, file: final.py}
