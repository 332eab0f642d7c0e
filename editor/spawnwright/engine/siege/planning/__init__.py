"""Players who plan: what a skill adds to a build list.

Plans are drawn before the runs, so that a run only follows one. `judging` and `scouting` are compiled.
"""
