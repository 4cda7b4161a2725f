/** What `contest draft` writes. It cannot be activated until its empty texts are filled in. */
export const template = `# A contest's conditions. They can be changed until \`scholar-swarm contest activate\` freezes them.
version = 1
title = ""
problem = ""
prizes = [30, 15, 5]          # whole tokens, first place first, all escrowed at activation

[eligibility]
entrants = "anyone"           # or a list of addresses
maxEntries = 50               # the window closes early once there are this many
# minApproved = 20            # approved claims on an entrant's record as a researcher
# reason = ""                 # why: minApproved needs one

[deliverable]
description = ""
maxWords = 1000

[rubric]
passPercent = 60              # a judge says yes when this share of the weights is met

[[rubric.criteria]]           # repeat this table for each criterion
kind = "covers"               # "covers" a subject, "states" a statement, or "quality", which needs a chat model
text = ""                     # such as: How much the repairs cost
weight = 1
required = false

[[mustNotWorsen]]             # repeat this table for each thing
what = ""                     # such as: Household bills
breach = ""                   # such as: Household bills will rise.

[window]
opens = "now"                 # or a time, such as 2030-01-31T09:00:00Z
closes = "7d"                 # a length after it opens, or a time
corrections = "24h"           # for appeals, before the prizes are paid

[panel]
judges = 3                    # or a list of critics' addresses
reviewer = "home"             # this home's reviewer key, or an address

[decision]
rule = "both"                 # endorse, then rank; or "endorsed" or "ranked" alone
quorum = 2                    # Q
thresholdPercent = 60         # T
ranks = 3                     # K
# technicalScore = ""         # what you will measure of each entry, to break ties
`
