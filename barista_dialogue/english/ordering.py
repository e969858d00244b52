"""Patterns for counts, for where an order is had, for standing wishes and for earlier orders."""

import re

from barista_dialogue.english.patterns import OTHERS
from barista_dialogue.english.words import word_set

MEASURES = word_set("pump spoon spoonful teaspoon sachet packet lump cube scoop squirt dash shot")
"""What options are counted in, in the singular."""
PORTION = re.compile(r"^(some|a little bit of|a bit of|a lot of|lots of) ")
"""A value's own name may begin so. It is a value like any other to the tagger."""
DIRECTIONS = {"more": 1, "less": -1, "fewer": -1}
OF_THOSE = re.compile(r"of (the|those|these|them|my) ")
ONE_MORE = word_set("another additional")
SIZE_STEP = re.compile(
    r"\b((up|down) (a|one) size|(a|one|next) size (up|down|bigger|larger|smaller))\b"
)
RECOUNT = re.compile(r"(?P<to>((up|down|back) )*to )?(?P<count>\w+)")
"""After an option: "the caramel down to one"."""
_FEW = r"(one|two|three|four|five|six|seven|eight|nine|ten|\d\d?)"
MISCOUNTED = re.compile(
    rf"(?i)\b(not|no(?= \w+,? (only|just|but) )) (?P<old>{_FEW})[,.]?"
    rf"( (but|only|just|i want|i said))* (?P<new>{_FEW})\b"
    r"(?=\s*($|[,.!]|(please|thanks|sorry|and|because|my|i|he|she|we)\b))"
)
SHOTS = {"triple": 2, "triple shot": 2, "quad": 3, "quadruple": 3}
"""How many extra shots each stands for."""
TIMES = {
    **dict.fromkeys(word_set("half halve halved"), 0.5),
    **dict.fromkeys(word_set("double doubled twice"), 2),
    **dict.fromkeys(word_set("triple tripled treble"), 3),
}
SMALLER = word_set("down smaller")
EACH = re.compile(r"(?<!\bof )(?<!\bin )(?<!\bon )\b(each|apiece)\b(?! (with|one)\b)")
ECHO = re.compile(r"\b(yes|yeah|yep|hello|hear|listening|(get|got|catch) that|i (said|repeat))\b")
"""Between an item and the same item, these show that it is only said again."""
PAUSE = re.compile(r"(([,.?!]|an?|the|um|uh|er|erm|please|thanks|ok|okay|so|\w+ of)( |$))*")
FURTHER = re.compile(
    r"\b(and|plus|also|another|more|too|as well|for|without|(he|she)(ll|s)?|each|two|separately)\b"
)
"""Next to what is said again, these make it a second one."""
LISTING = re.compile(r"(.* )?(and|plus)( (an?|the|some))?")
"""The words between two items, where the second does not correct the first."""
ONLY = re.compile(r"\b(only|just)( (in|on|for))?( (the|my|her|his))?$")
KEEPING = re.compile(r"\bkeep(ing)?( (the|my|our|that|those|both))?$")
"""Before an item."""
NOT_KEEPING = re.compile(
    r"\b((?<!why )not|cannot|never|(do|did|wo|ca|would|should|need)nt"
    r"|no (need|point|reason|longer))\b(?! (mind|worry)\b)|(^you|\byou can|\byou may)( just)? keep"
)
"""In the words that lead up to it. "You can keep the scone" turns it down."""
UNWANTED = re.compile(
    r"\b(not|dont|wont|no longer)( \w+)? (want|need|like|fancy) (it|that|them|those|one)"
    r"($| ([,.?!]|any ?more|after all|now|today|thanks?|sorry|actually|and|but|i|ill|just)( |$))"
)
"""After it: "keep the scone, I don't want it"."""
APART = word_set("separate separately apart aside wrapped")
STAYING = word_set("keep keeping stays stay leave")
PARTY = re.compile(r"\b(\w+) of us\b")

_IT = "( (it|them|that|these|those|mine|everything|both)( all| both)?)?"
_NO_OBJECT = r"(?! (the|an?|that|those|one|my|of|from)\b)"
_NO_INFINITIVE = "".join(
    rf"(?<!\b{word} )"
    for word in sorted(
        word_set("have got going need want like good ready how where else place time way nowhere")
    )
)
SERVICES = {
    "in": re.compile(
        rf"\b((to|for) )?((eat|drink|dine|sit|stay|stop|have|hav|din|sitt|stopp)(ing)?{_IT}"
        r"( at)? (inn?|inside|here|hear)( here| inside)?((?<=here)|(?! (the|a|my|it|there)\b))"
        r"|(for|four) he(re|ar)|here inside|(?<=ll )sit down|sitting down|to sit down"
        rf"|{_NO_INFINITIVE}to stay(?! (at|with|away|the|up|home|off|on|from|awake|warm)\b))\b"
    ),
    "away": re.compile(
        rf"\b((to|for|as|in an?) )?((tak(e|ing)|carry(ing)?|bring){_IT} (away|out|home"
        rf"|with (me|us)){_NO_OBJECT}|take(away|out)( cups?)?(?! (the|that|those|of|from)\b)"
        r"|(for (go|carry)|(for )?to (carry|take with))(?=$| (please|thanks|and|[,.?!]))"
        rf"|for the road|(not|wont be) (stopping|staying)|{_NO_INFINITIVE}(to|too|two) go"
        r"(?! (with|for (an?|the|some)|ahead|to|back|on|about|off|into|out|through|up|down|over"
        r"|home|there|away|see|from|get)\b))\b"
    ),
}
"""Eating in and taking away, however the menu names them."""
DENIES_SERVICE = re.compile(
    r"\b((i|im|we|were|its|i am|we are|it is) )?(not|cant|cannot|wont( be)?|dont|do not"
    r"|(no|dont have|havent( got)?) time( to)?)( (want|going|gonna)( it| them| to)?)?$"
)
SERVICE_UNMEANT = re.compile(
    r"\b((dont|do not) (change|switch) (it|that|them)( to)?|(nearly|almost) said|used to"
    r"|(next|(?<!like )(?<!as )last|another) time( (i|we)(ll| will| might)?)?)$"
)
"""Before a service that is only spoken of."""
CONTRAST = word_set("no but sorry actually")
SERVICE_ANSWERS = {
    "in": word_set("in here inside stay staying sit sitting eat eating table seat"),
    "away": word_set("out away go going take taking outside leave leaving"),
}
"""Words that say as much once the robot has asked."""
TURNS_ANSWER = re.compile(r"\b(not|cant|cannot|wont|dont|no time)( (be|to|going|want|really))* $")
"""Before such a word: "I can't stay"."""

ALWAYS = re.compile(
    r"(?<!\bas )(?<!\bnot )(?<!\blike )(?<!\bits )(?<!\bis )(?<!\bare )(?<!\byou )(?<!\bhe )"
    r"(?<!\bwas )(?<!\bwere )"
    r"(?<!\bshe )(?<!\bthey )(?<!\byoure )\balways\b(?! (has|takes|wants|likes|drinks|gets)\b)"
    r"|\b(from now on|from today|in (the )?future|for good$"
    r"|going forward|(every|each) (single )?(time|visit)|by default|i never (have|take|want|drink)"
    r"|remember (that )?(i|its)|(?<=its )always(?= \w+( \w+)? for me)"
    r"|only ever|from (here|this point|this day)( on(wards)?( out| in)?| forward)"
    r"|whenever i (come|order|visit)|permanently|(my|a) (standing )?(preference|default)"
    r"|future (orders|visits|drinks)|from then on|on my (record|profile|file)"
    r"|(can|could|would) you always|as a rule|i only (drink|take))\b"
)
HAVING = word_set(
    """have take want get like prefer drink order use put add give make go need do be remember with
    in for from on please the a an my no without just okay ok thanks , . ! ? and one two three"""
)
"""What may follow "always" in a standing wish, beside an option: not "I always forget"."""
NEVER = word_set("no without never off stop not dont")
EXCEPT = word_set("except apart besides unless")
BEFORE_SCOPE = word_set("my in on all with")
"""What leads to the items that a standing wish is for."""

_EARLIER = (
    "(((on|in) )?(my|the) (last|previous) (visit|trip)|(the )?last time|yesterday|the other day"
    "|last (week|visit)|before)"
)
_HAD = "(i|we) (had|got|ordered|tried|bought)"
LAST_ORDER = re.compile(
    rf"\b((the )?same( thing| order)? (as )?({_HAD} )?{_EARLIER}|(like|as) {_EARLIER}"
    rf"|(what|whatever) {_HAD} {_EARLIER}|(my|the same as my) (last|previous) order"
    r"|last times order)\b( i (was (in|here)|came( in)?)\b)?"
)
ASKS_LAST_ORDER = re.compile(
    rf"\bwhat (did (i|we) (have|get|order|buy)|was it (that )?{_HAD})( here)? {_EARLIER}"
    rf"|\bwhat was (that|the) \w+ (that )?{_HAD} {_EARLIER}"
    r"|\bwhat did i have$|\bwhat was my (last|previous) order\b"
    rf"|\b(tell|remind|remember|recall|know)( me)?( of)? what {_HAD}( here)? {_EARLIER}"
)
_HABIT = "(usually|normally|always|generally|typically) (have|get|order|take|drink|go for|use|do)"
_USUAL = "(my|the) (usual|regular order)"
ASKS_USUAL = re.compile(
    rf"\b(whats|what (is|was)|remind me of|tell me) {_USUAL}( \w+)?( again)?( ,)?$"
    rf"|\bwhat( \w+)? (do|is it( that)?) i {_HABIT}\b|\bwhat {_USUAL} (is|was)\b"
    rf"|\b(tell me|remind me|remember|know) what i {_HABIT}\b"
)
ASKS_USUALS_PRICE = re.compile(
    rf"\b(how much (is|does|would|will|for)|whats the (price|cost) of) {_USUAL}\b"
    rf"|\bwhat (does|would|will) {_USUAL} (cost|come to)\b|\bdo i (usually|normally) pay\b"
)
USUAL_VALUE = (
    r"\b((my (usual|regular|normal)|the usual) {0}s?|((the|whatever|whichever) )?(same )?{0}s?"
    rf" ((that |as )?i {_HABIT}|as (usual|always|last time|ever)))\b"
)
"""With a group's noun filled in: "my usual milk", "the milk I always get"."""
USUAL_TIMES = re.compile(
    r"\busual( order)?( please)? (twice|times two)\b|\bdouble (my|the) usual\b"
    r"|\b(?P<count>two|three|four|five|[2-5]) of (my|the) usual\b"
)
NEW_USUAL = re.compile(
    r"(?i)\b((from now on,? my usual|my new usual) is|my usual is now|(change|set) my usual to)\b"
)
NOT_THE_USUAL = re.compile(
    r"\b((dont|do not|never|no need to) (make|save|set|keep|store|remember)( \w+){0,3}"
    r"|forget( about)? (my|the)) usual\b"
)
NEW_ORDER = re.compile(r"\b(another|a second|a new|a separate) order( please)?$")
USED_TO = re.compile(r"\bused to (always )?(have|take|like|want|drink)\b.*\bany ?more$")
NO_LONGER = re.compile(
    r"\b((dont|do not) .* any ?more|no longer|stop (giving|putting|adding)"
    r"|gone off|given up|im off|used to .* any ?more"
    r"|forget (about )?(the|my) .* (thing|preference|wish|rule))\b"
)
"""Withdraws a standing wish, where it names one."""
THAT_AGAIN = re.compile(
    r"\b((have|take|get|do) (that|it|those)|(that|same) (again|please)|the same)\b"
)

FOR_ANOTHER = re.compile(
    rf"\bfor ((my|our|a|the) (\w+ )?({OTHERS}|little one|office|team)s?|him|her|them)\b"
    r"(?! and (me|i|myself)\b)"
)
THEIRS = re.compile(
    r"((oh|and|actually|sorry|by the way) )*((its|it is|thats|this is|theyre|that ones) )?"
    rf"((?<=[se] )not for me|{FOR_ANOTHER.pattern})( actually| by the way| though)?"
)
"""A whole turn that says whom the last line is for."""
ANOTHER_WANTS = re.compile(
    rf"\b(my (\w+ )?({OTHERS})|he|she)(ll| will| would|d| is|s)? (wants?|likes?|have|having)\b"
    r"|\b(nothing|not) for me\b"
)
