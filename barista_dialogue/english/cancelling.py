"""Patterns that tell cancelling the order from asking about it, or taking back a change."""

import re

WHOLE_ORDER = re.compile(
    r"\b(cancel|clear|wipe|scrap|reset|forget|call off) "
    r"((the|my|that) (whole )?order|the whole thing|the lot|it all|everything)\b(?!.* but )"
    r"|\bcancel it\b(?!.* but )"
)
_ASSENT = (
    r"yes|yeah|yep|yup|aye|ok|okay|sure|(thats )?(right|correct)|(i|we) (do|said)|do|please"
    r"|go (ahead|on)( and)?|you can|just|oh|ah|u[hm]|sorry( about that)?|im afraid|thanks|thank you"
)
CONFIRMS = re.compile(
    rf"(?!(?!ye).*(cancel|scrap) that(?! order))(({_ASSENT}) )*"
    r"(cancel|scrap|void|bin|get rid of)"
    r"( (it|that|them)( all)?| everything| the (lot|whole thing)| (the|my|that)( whole)? order)?"
    rf"( ({_ASSENT}|so|then|now|for me))*"
)
"""A whole turn that answers "shall I cancel it?" with the verb. With no yes, "scrap that" may
take the request back."""
BACK = re.compile(r"\b(back|after all)\b")
IT_ALONE = re.compile(r"\b(it|that|them)( (off|out|away|on|in|after all|please))*$")
BLUNT = re.compile(r"\b(cancel|scrap|forget)\b")
ONLY_ASKING = re.compile(
    r"\b((keep|leave) (it|(the|my) order)|(dont|do not|no need to) cancel"
    r"|(only|just) (asking|curious|wondering|checking))\b"
)
"""After a question about cancelling, a no with these words finds no fault with the order."""
WONDERING = re.compile(
    r"\b(what (happens )?if|did (you|i|it)|have you(?! got)|in case)\b(?: \w+){0,3} cancel"
    r"|\bcancel\w*(?: \w+){0,2} (later|afterwards|if)\b(?! (you|possible|thats|its))"
)
PLAINLY_OFF = re.compile(
    r"\b(cancel|scrap|scratch|void|call off|call (it|that|the order|my order) off|take it all off"
    r"|(forget|remove|delete|drop|pull|clear|wipe|reset|never mind)( about)?"
    r" (it|that|everything|(the|my|that) (whole|order|lot))(?! (at|on|to)\b)"
    r"|(dont|do not|no longer|wont be) (want|need)(ing)? (it|that|them|any of|(the|my) order)"
    r"|(dont|do not) (bother )?(make|making) (it|them|(the|my) order)( now| then| thanks)?$"
    r"|start (over|again|afresh))\b"
)
