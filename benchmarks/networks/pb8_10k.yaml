# The six raw networks on 10,000 generated dialogues. Two epochs are as many steps as twenty at 1k.
data: data
models:
  - {model: memn2n, settings: &short {epochs: 2}}
  - {model: split_memory, settings: *short}
  - {model: key_value, settings: *short}
  - {model: supervised_embeddings, settings: *short}
  - {model: seq2seq, settings: *short}
  - {model: profile_memory, settings: *short}
tasks: PB8
sizes: 10k
splits: [tst, tst-OOV]
own_replies: false
