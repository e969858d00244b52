"""From words to an `Interpretation`: the matcher, the models, and the guard round them."""
