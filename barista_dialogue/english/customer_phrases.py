"""The phrases of the simulated customer, in generated corpora and rehearsed studies."""

from enum import Enum


class Speech(Enum):
    """A kind of thing that a customer says, with the ways to say it.

    {new} and {old} are items with their article, or option values. {name} is a full name.
    """

    GREET = ("Good morning!", "Good afternoon!", "Hello there!", "Hi, good morning.")
    DRINK = (
        "I'll have {new}.",
        "I'll have {new}, thanks.",
        "I'll take {new}.",
        "I'll take {new}, please.",
        "I'd love {new}.",
        "I'd love {new}, please.",
        "I'll go for {new}.",
        "Could you make me {new}?",
        "Could you make me {new}, please?",
        "Let me have {new}.",
        "Give me {new}, please.",
        "{new} for me.",
        "{new} for me, please.",
        "{new} would be lovely.",
        "I fancy {new}.",
        "I'm after {new}.",
    )
    OPTION = (
        "Make it {new}.",
        "Make it {new}, please.",
        "{new} is fine.",
        "{new} for me.",
        "I'll go with {new}.",
    )
    SNACK = (
        "Add {new}, please.",
        "Please add {new}.",
        "Yes, add {new}.",
        "I'll have {new} too.",
        "I'll have {new} as well.",
        "I'll also take {new}.",
        "{new} as well.",
        "{new} too, please.",
        "And {new}.",
        "And {new}, please.",
        "Go on then, {new}.",
        "Could you add {new}?",
        "I'd love {new} with it.",
        "Yes, I'll take {new}.",
    )
    NO_SNACK = (
        "Nothing else.",
        "Nothing else, thanks.",
        "That's all.",
        "That's all, thank you.",
        "That's everything.",
        "No, that's all.",
        "No, nothing else.",
        "Nothing more for me.",
    )
    AGREE = (
        "Yes, that's right.",
        "That's right.",
        "Correct.",
        "Yes, perfect.",
        "Perfect, thanks.",
        "Yep, that's right.",
        "Yes, exactly.",
        "Spot on.",
    )
    CHANGE = (
        "Make it {new} instead.",
        "Make that {new} instead, please.",
        "Actually, make it {new} instead.",
        "Sorry, make that {new} instead.",
        "I'll have {new} instead.",
        "Wait, I'll take {new} instead.",
        "Could you make it {new} instead?",
        "I've changed my mind, {new} instead.",
        "No, make it {new} instead.",
        "I'll have {new} instead of {old}.",
        "{new} instead of {old}, please.",
        "Swap {old} for {new}, please.",
        "Could you swap {old} for {new}?",
        "Please change {old} to {new}.",
        "Replace {old} with {new}.",
        "Not {old}, {new} instead.",
    )
    NAME = ("My name is {name}.", "I'm {name}.", "The name is {name}.")
    ACCEPT = (
        "Yes, the usual please.",
        "Yes, same again.",
        "Yes, the same as always.",
        "The usual, please.",
        "Same again, please.",
        "Yes, that would be lovely.",
        "Yes, go ahead.",
        "Yes, you know me well.",
        "Yep, my usual.",
        "Sure, go ahead.",
        "Perfect, yes.",
        "Yes, well remembered!",
    )
    DECLINE = (
        "Not this time.",
        "No, not this time.",
        "No, something different today.",
        "Something else today.",
        "No, I feel like a change.",
        "Not today, thanks.",
    )
    WRONG_USUAL = (
        "That's not my usual.",
        "No, that's not my usual.",
        "That isn't my usual order.",
        "No, I never order that.",
        "I never have that.",
        "No, you have my usual wrong.",
        "That's not what I usually have.",
        "No, that's the wrong order.",
    )
    NOT_ME = (
        "That's not me.",
        "Sorry, that's not me.",
        "You have the wrong person.",
        "You've got the wrong person.",
        "No, that's not me, I'm someone else.",
        "Wrong person, I'm not {name}.",
        "That's not me, my name isn't {name}.",
        "But I'm not {name}!",
    )
    WAIT = ("Take your time.", "No problem.", "Okay, thanks.", "Go ahead.")
    CONSENT = ("Yes, please do.", "Yes, that's fine.", "Sure, go ahead.")
    NO_CONSENT = ("No, I'd rather not.", "No, please don't.")
    START_OVER = ("Let's start over.",)
    FAREWELL = (
        "Thanks, bye!",
        "Thank you, goodbye.",
        "See you!",
        "See you soon.",
        "Bye for now.",
        "Many thanks, bye.",
        "Thanks a lot!",
        "Lovely, thank you.",
    )
