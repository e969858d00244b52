# The four raw networks that the paper ran on the hardest task without regulars.
data: data
models: [memn2n, key_value, supervised_embeddings, seq2seq]
tasks: B7
splits: [tst, tst-OOV]
own_replies: false
