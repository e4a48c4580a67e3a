id: {{id}}
name: {{name}}

time_zone: {{zone}}
# Without a start_time, the admin starts the contest. With "now", it starts when it is first served.
# start_time: {{date}} 10:00
duration: 3:00:00
scoreboard_freeze_duration: 0:30:00

scoreboard_type: {{type}}  # pass-fail ranks by problems solved, and score by points.
penalty_time: 20  # Minutes for each rejected try, under pass-fail.
medals: {gold: 4, silver: 4, bronze: 4}  # How many ranks win each, as the ICPC Resolver shows them.

# languages: [c, cpp, java, python3]  # The default is all that "grader doctor" finds working.
registration: false  # May teams sign themselves up?
trial_runs: true  # May they try a program out before they submit it?
practice: false  # May they go on submitting after the end?
