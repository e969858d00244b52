# Two grounded networks, and the baseline that has their tracker and memory but hears nothing.
data: data
models:
  - {model: memn2n, grounded: true}
  - {model: seq2seq, grounded: true}
  - {model: previous_act, grounded: true}
tasks: PB8
sizes: [1k, second-interaction]
splits: [tst, tst-OOV]
memory: [online, frozen]
own_replies: false
