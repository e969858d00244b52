"""All that is English: tokens, numbers, inflection, word lists and training sentences."""
