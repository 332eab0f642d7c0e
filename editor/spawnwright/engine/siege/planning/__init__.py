"""Players who plan: what a skill adds to a build list.

A plan is one campaign's purchases, drawn from a seed before the runs, so that a run only follows it. `shortlist` says
what is worth a try, `judging` fights it, and `spending` buys the best. None of them knows how a tower works.
"""
