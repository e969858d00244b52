# An example study, and the one that `barista study simulate` runs.
# docs/reference/study.md explains each key.
version: 1

# The database keeps who is in which condition under this name.
name: Being remembered
seed: 1

conditions:
  personalised:
    personalised: true
    identification_rate: 0.9  # the share of regulars who are recognised
    false_alarm_rate: 0.3     # the share of the others who are taken for a decoy
    recall_error_rate: 0.15   # the share of usuals that get the wrong drink
  generic:
    personalised: false       # regulars are tracked, but greeted as strangers

# A number gives the codes P01, P02 and so on. Or list your own: [K7Q2, M4XA]
# Say `version: 2` above for a real study: each code then has a PIN, which `barista study check` lists.
participants: 40
