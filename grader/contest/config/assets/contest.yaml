id: {{id}}
name: {{name}}

time_zone: {{zone}}
# Without a start_time, the admin starts the contest. With "now", the contest starts when it is first served.
# start_time: {{date}} 10:00
duration: 3:00:00
scoreboard_freeze_duration: 0:30:00

scoreboard_type: {{type}}  # pass-fail ranks by problems solved, and score by points.
penalty_time: 20  # Under pass-fail, each rejected try before a solution costs this many minutes.
medals: {gold: 4, silver: 4, bronze: 4}  # This many ranks win each medal in the ICPC Resolver.

# languages: [c, cpp, java, python3]  # The default is every language that "grader doctor" finds working.
registration: false  # May teams sign themselves up?
trial_runs: true  # May teams try a program out before they submit it?
practice: false  # May teams go on submitting after the end?
