"""From words to acts and back: the menu matcher, templates and the phrasebook."""
