"""The laboratory: corpora, the published networks, their training and evaluation."""
