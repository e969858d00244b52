# The six raw networks on the hardest personalised task.
data: data
models: [memn2n, split_memory, key_value, supervised_embeddings, seq2seq, profile_memory]
tasks: PB8
splits: [tst, tst-OOV]
own_replies: false
