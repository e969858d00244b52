# Raw MemN2N where every test customer is new, and where the recognition line holds the usual.
data: data
models: memn2n
tasks: [PB0, PBPI8]
splits: [tst, tst-OOV]
own_replies: false
