"""The words of asking for advice and about contents, as patterns over folded words."""

import re
from decimal import Decimal

from barista_dialogue.english.words import FAMILIES, FUNCTION_WORDS, number, word_set

QUALITIES = {
    name: (name, *others.replace("_", " ").split(","))
    for name, others in {
        "sweet": "sweeter,sweetest,sweets,sugary,sweet_tooth",
        "savoury": "savory,salty",
        "strong": "stronger,strongest,bold,intense,punchy,kick,wake_me_up,pick_me_up,potent,robust,"
        "keep_me_awake,keep_me_going,perk_me_up,caffeine_hit,caffeine_fix,boost,most_caffeine",
        "mild": "milder,mildest,gentle,weak,weaker,weakest,mellow",
        "milky": "creamy,creamier,creamiest,milkier,milkiest",
        "frothy": "foamy,foamiest,frothiest",
        "chocolatey": "chocolaty,chocolately,chocolate,chocoholic",
        "fruity": "fruit",
        "spicy": "spiced,spice,spices",
        "refreshing": "thirst_quenching,cool_me_down,cool_me_off,cool_down,cool_off,cooling",
        "filling": "hearty,substantial,fill_me_up,fills_me_up,fill_you_up,heavy,starving,famished,"
        "ravenous,really_hungry,very_hungry,so_hungry,proper_meal",
        "light": "lighter,lightest",
        "healthy": "healthier,healthiest,wholesome,nutritious,on_a_diet,watching_my_weight",
        "hot": "warm,warming,warm_me_up,warm_us_up",
        "cold": "iced,chilled,cool,icy",
        "for children": "child,children,childrens,kid,kids,toddler,toddlers,little_one,little_ones",
        "fizzy": "fizz,sparkling,bubbly,bubbles,carbonated",
        "bitter": "bitterer",
        "sour": "tangy,sharp,zesty,citrusy,citrus,lemony",
        "rich": "indulgent,decadent",
        "soothing": "calming,relaxing,wind_down,unwind,me_relax,me_sleep,calm_me",
    }.items()
}
"""Each with its everyday synonyms. Any other tag is matched by its own words."""
_PAIRS = (("sweet", "savoury"), ("strong", "mild"), ("hot", "cold"), ("light", "filling"))
OPPOSITES = dict(_PAIRS) | {other: one for one, other in _PAIRS}
SHOWN_BY = {
    "hot": FAMILIES[0] | word_set("hot americano espresso coffee tea chai cocoa soup toastie"),
    "cold": FAMILIES[4] | word_set("iced cold frozen chilled slush nitro"),
    "chocolatey": word_set("chocolate chocolat cocoa"),
    "fruity": word_set("fruit berry blueberry strawberry raspberry banana apple orange mango"),
}
"""The words in an item's name or category that show a quality without a tag."""
_MEALS = FAMILIES[7] | word_set("bacon sausage ham chicken potato omelette")
SUGGESTED_BY = {
    "chocolatey": word_set("chocolate chocolat cocoa mocha brownie"),
    "sweet": FAMILIES[6] - {"pie", "tart"} | word_set("sweet chocolate mocha caramel"),
    "savoury": _MEALS | {"cheese"},
    "filling": _MEALS - {"salad"},
    "spicy": word_set("chai spice spices spiced ginger cinnamon chilli"),
    "sour": word_set("lemon lime lemonade rhubarb"),
    "fizzy": word_set("sparkling cola coke soda seltzer"),
    "refreshing": FAMILIES[4] - {"milkshake", "shake"},
    "strong": word_set("espresso ristretto doppio americano cortado"),
    "mild": word_set("latte"),
    "milky": word_set("latte"),
    "soothing": word_set("chamomile camomile peppermint herbal"),
}
"""The same for a menu on which no item has a tag for the quality."""
MADE_SO_BY = {"cold": word_set("iced cold"), "hot": word_set("warmed heated toasted")}
MEALS = {
    **dict.fromkeys(("lunch", "dinner", "meal"), word_set("lunch savoury savory filling")),
    **dict.fromkeys(("dessert", "desserts", "pudding"), word_set("sweet dessert desserts cakes")),
    **dict.fromkeys(("breakfast", "brunch"), word_set("breakfast brunch pastry pastries")),
}
"""The tags and categories that serve for a meal which is no category."""
SORTS = {
    "coffee": FAMILIES[0] | FAMILIES[1],
    "tea": FAMILIES[2],
    "pastry": FAMILIES[5] - {"roll", "toast"},
    "cake": word_set("cake muffin brownie cupcake blondie"),
    "sandwich": word_set("sandwich toastie panini wrap baguette"),
    "soft drink": FAMILIES[4] | {"seltzer", "squash"},
}
"""The words in the names of a sort of item, for a menu without such a category."""

RECOMMEND = re.compile(
    r"\b((?<!first )(?<!second )(?<!third )(?<!last )(re?c+om+end|suggest)\w*"
    r"|(whats|what is|what are|which is|whichever is|whatevers)( \w+)?"
    r" (good|nice|tasty|best|nicest)|(most )?popular|best ?sell\w+|sells (the )?(best|most)"
    r"|special(i)?t(y|ies)(?! (tea|coffee|drink|bev))|signature|surprise me|any (ideas?|tips?)"
    r"|(known|famous) for|can you think of|house favou?rite|you (pick|choose"
    r"|decide)(?! up)|would suit"
    r"|what do you reckon|(?<!where )(?<!when )"
    r"(?<!how )(should (i|we)|shall (i|we)"
    r"|(i|we) should) (get|have|try|order|go for|pick|choose|(?=drink|eat))|would you (get|have"
    r"|go for|pick|choose|order)(?! (an?|any|some|me|us)\b(?! (\S+ ){1,3}or\b))"
    r"|(cant|cannot|help me) (decide|choose|pick)|(dont know|not sure|no idea) what (to|i want)"
    r"|worth (trying|having|getting|a try)|(anything|something) (good|nice|tasty)"
    r"|(?<=your )(best|nicest)|(which|what\w*)(?=( \S+){0,4} (best|nicest)\b)"
    r"|(which|what)(?=( \S+){0,3} (is|are) (good|nice|better|tasty)\b)"
    r"|(people|everyone|customers|regulars|locals) (usually |normally )?(likes?"
    r"|orders?|gets?|go(es)? for))\b"
)
SOMETHING = re.compile(r"(?<!add )(?<!put )\b(some ?thing|any ?thing|summat|owt)\b")
_RHETORICAL = r"(am|was) i (?!allowed|able|going|supposed|meant)|i mean|the (hell|heck)"
ASKS = re.compile(
    rf"\b((?<!you know )(?<!tell you )whats?(?! ({_RHETORICAL}))|which"
    r"|(do|did) (you|u|yall)( guys| all| lot)? (have|do|sell|serve|offer|stock)"
    r"|(have you|you) got|got any|(is|are) there|(are|is|do) any|show me|tell me|list|looking for"
    r"|(have you|would you have)(?= (any\w*|an?|some|veg\w+|\w+ free)\b)"
    r"|(run|talk|walk) (me|us) through|read (me|us|out))\b"
    r"|(^|(?<=, ))(any|you have)\b|\b(your|the) (?=(strong|mild|sweet|light|healthi)est\b)"
)
WISH = re.compile(
    r"\b(wants?|need|fancy|like|love|prefer|after|craving|dying for|mood for"
    r"|could do with|go for)\b"
    r"(?= [^#]*\b(thats|that is|that isnt|with (some|a bit of)|(kind|sort) of|(not|nothing) too"
    r"|drink|snack|bite|treat|dessert)\b[^#]*$)"
)
"""Opens a wish that may describe what is wanted, and names nothing."""
CHEAPEST = re.compile(r"\b(cheapest|least expensive|lowest price\w*|costs? (the )?least)\b")
DEAREST = re.compile(r"\b(dearest|priciest|(most|more) expensive|costs? (the )?(most|more))\b")
CHEAPER = re.compile(
    r"\b(cheaper|less (expensive|pricey)|costs? less|(thats|its) (a bit |too )+(expensive|dear"
    r"|pricey|steep))\b"
)
CHEAP = re.compile(
    r"\b(cheap|inexpensive|affordable|on a budget|(not|nothing) (too )?(expensive|pricey|dear))\b"
)
_MONEY = "pounds?|quid|euros?|dollars?|bucks?|yen|francs?|kron[aeo]r?"
_DIGIT = (
    r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|eleven|twelve"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand)\b"
)
BUDGET = re.compile(
    r"\b(?P<limit>under|below|less than|cheaper than|up to|(?:no|not) more than|at most|within"
    r"|max(?:imum)?|for|only (?:got|have)|budget (?:is|of)|ive(?: got)?|i have) (?P<sum>a (?:fiver"
    rf"|tenner|{_MONEY})\b(?: {_DIGIT})*|{_DIGIT}(?: (?:{_DIGIT}|(?:{_MONEY}|p|pence|cents?)\b))*)"
    r"(?P<less> or (?:less|under))?"
)
MORE = re.compile(
    r"\b((what|anything|something|any) else|any others?|what other|other (options?|ideas?"
    r"|suggestions?|ones)|another (idea|suggestion|option)|something different)\b"
)
ALIKE = re.compile(
    r"\b(similar( to)?|(?<!d )(?<!\bi )like (?=that|it\b|this|those|them|(an? |the )?#))"
)
COMPARES = re.compile(
    r"\b(differences?|differs?|(how|what)(?= .*\bdifferent\b)|different (from|to|than)|compared?"
    r"|versus|vs|the same (thing )?as|(strong|sweet|mild|light|healthi|creami|milki)er than)\b"
)
FOLLOWS = re.compile(
    r"(\w+ (, )?){0,3}?(?P<about>(what|how) about|(what|and) if( (i|we|it|its)"
    r"( (just|only|were|was|to))*( (have|had|get|got|go for|went for|take|want|make it))?)?)\b"
    r"|((oh|ok|okay|right) (, )?)*and\b"
)
NARROWS = re.compile(r"\b(of (those|them|these)|which ones?|either|instead|then)\b")
PRICE = re.compile(r"\b(how much|price|prices|costs?)\b")

DRINK = re.compile(r"\b(to drink(?! in)|drinks?|beverages?|thirsty)\b")
SNACK = re.compile(r"\b(to eat(?! in)|eat(?! in)|food|snacks?|nibbles?|bite|hungry|peckish)\b")
CHILD = re.compile(
    r"\b(([1-9]|1[012]|two|three|four|five|six|seven|eight|nine|ten) year olds?|(?<=for )(my|our|a)"
    r" (little|young|small) (boy|girl|son|daughter)|(child|kid) friendly"
    r"|(\w*(son|daughter|boy|girl)( who)?( is|s)|s?hes)( only)? ([2-9]|two|three|four|five|six"
    r"|seven|eight|nine))\b"
)
_WEATHERS = "cold|hot|warm|freezing|frozen|chilly|boiling|roasting|sweltering"
WEATHER = re.compile(
    r"\b((its|it is|im|i am|were|we are)( (so|really|very|a bit|quite|too|absolutely))*"
    rf" ({_WEATHERS})|({_WEATHERS}) (day|morning|out|outside|weather|in here))\b"
)
COLD_WEATHER = word_set("cold freezing frozen chilly")
NOT = (
    r"(?:not|nothing|isnt|arent|less|non|hates?|(?:dont|doesnt|do not) (?:like|want|drink|fancy)"
    r"|(?<=thing )but|other than|apart from|except|besides|instead of|without|no)"
    r"(?: (?:too|very|so|that|as|overly|quite|anything|really|any|an?))*"
)
DISLIKE = re.compile(
    r"\b(not|no|nothing|never|without|less|least|hates?|dislike|too|avoid|cannot|off|sick of"
    r"|(do|does|is|are|ca|have|has|wo)nt)\b(?!.*(,|\b(but|so(?! \w+ on)(?! much)|and|just|only"
    r"|(?<!think )(i|im|id)|ive|what\w*|which|you|(is|are) there|mind|decide|sure|know|got any"
    r"|(?<!want )(?<!like )(?<!fancy )(?<!need )(?<!for )(?<!after )something|please|thanks)\b))"
)
"""In the words before a quality: what turns it round, as in "I don't like my coffee too strong"."""
PAST_MEAL = re.compile(
    r"\b(skipped|missed|since|after|before|had( no)?|(theres|was|get) no)"
    r" (breakfast|lunch|dinner|meal)"
)
AMONG = r"^(?:\w+ )?(?:out of|of|in|among|amongst|from)(?: all)?(?: the| your)?"
"""Before a sort of item that opens a question: "of the sandwiches, which are vegan?"."""
WITHOUT = (
    r"(?:without|no|non|zero|free (?:of|from)|off|avoid\w*|(?:cut(?:ting)? out|giv\w+ up)"
    r"|nothing with|(?:doesnt|dont|does not"
    r"|do not|hasnt|havent|has not|cant|wont) (?:have|contain|got|eat|drink|do|want|use)"
    r"|(?:not|isnt|arent|doesnt|dont) (?:(?:made |come )?with|got|have|contain\w*)"
    r"|that (?:isnt|arent))(?: (?:any|the|added))?"
)
WITH = r"(?:with|containing|contains?|has|have got)(?: (?:any|some|a bit of|lots of))?"
SLEEPLESS = re.compile(r"\b(wont|doesnt|not)( \w+){0,2} keep me (up|awake)\b")
ADJECTIVE = re.compile(
    r"\b(?:something|anything)(?: (?:a bit|really|very|quite|nice and|more|thats|that is))*"
    r" (?!(?:today|any|my|by|they|ready|only|\w+day|\w+ly)\b)(\w{3,}(?:y|ish|ful|less|ous|ic))\b"
)
"""A quality that no table has."""

LEAD = (
    r"(?:(?:oh|um|uh|er|hm+|well|so|and|but|ok|okay|yes|yeah|no|sorry|wait|also|hi|hello|right"
    r"|actually|please|excuse me|just checking|quick question|one thing|,) )*"
)
EDITS = re.compile(
    rf"{LEAD}((can|could|would) (you|i|we) (please |just )?)?(make|add|put|take|change|swap|switch"
    r"|remove|drop|lose|cancel|scrap|skip|throw in|chuck in) (?!(me|sure|you)\b)"
)
"""Opens a change of the order, which may stand beside a question."""
_THE = r"(it|that|this|they|those|these|the|your|my|there|both|either|everything|mine)\b"
_AFTER_NO_SUBJECT = "".join(
    rf"(?<!\b{word} )" for word in ("it", "that", "this", "what", "which", "who", "one", "order")
)
_IN_A_CLAUSES_PLACE = r"(?:^|(?<=, )|(?<=\band )|(?<=\bbut )|(?<=\bso ))" + LEAD
IS_IT = re.compile(
    rf"{_AFTER_NO_SUBJECT}(?<![#@] )\b(is|are|isnt|arent|does|doesnt)(?= {_THE})"
    r"|(?<=[#@] )(is|are|does)(?= (it|that|they|those|there)\b)|\b(has it|have they got|do they)\b"
    rf"|{_IN_A_CLAUSES_PLACE}((is|are|does|would|will)(?= (?!(you|i|we)\b))"
    r"|(do|has|have)(?= (?!(you|u|i|we)\b)\S+ .*\b(got|have|contain)\b)"
    r"|do(?= (?!(you|u|i|we|it)\b))|(any|how much|how many)(?= .*\bin\b))"
    r"|\b(know|check|tell me|wondering|wonder|ask) (if|whether)\b"
    r"|\bcan (an? )?(vegan|vegetarian|veggie)s?(?= (eat|have|drink))|\bdo you (put|use)\b"
)
"""Opens a question that may be about what is in something."""
INSIDE = (
    re.compile(
        r"\b(?:(?:is|are|isnt|arent|will|would) there(?: be)?|theres|there (?:is|are)|any|how much"
        r"|how many|do you (?:put|use))(?: (?:any|some|much|a lot of|lots of|traces? of))*"
        r" (?P<things>\w+(?: \w+){0,4}?)(?: is| are)?(?: there)? (?:in|on|inside)\b(?! (here"
        r"|stock|today|the (menu|back|shop|cafe|morning)|sale|offer))"
    ),
    re.compile(
        r"(?<!\byou )(?<!\bi )(?<!\bwe )(?<!\bbe )(?<!^)\b(?:have(?: got)?|has(?: got)?|got"
        r"|contains?|made"
        r" (?:with|from|of))(?: (?:any|some|much|a lot of|lots of|traces? of))*"
        r" (?P<things>(?!(?:it|that|the|to|an?|got|in)\b)\w+(?: (?:or|and) \w+| (?!in\b)\w+)*)"
    ),
)
"""Where such a question names the things that it asks about."""
ALLERGENS = re.compile(r"\b(allergens?|allergy info\w*)\b")
SAFE = re.compile(r"\b(safe|suitable|(ok|okay|alright|all right|fine) for (me|him|her|us|my))\b")
OK = re.compile(r"\b(ok|okay|alright|all right|fine)( ,)?$")
SO_MANY = re.compile(rf"(and( for)?|(what|how) about) (?P<count>{_DIGIT})( of (them|those))?( ,)?")
"""After a price: "and two of them?"."""
INGREDIENTS = re.compile(
    r"\b(ingredients|(whats|what is|what goes) in(?= (it|that|this|them|those|there)\b)"
    r"|what does\b(?=.* contain))\b"
)
IT = re.compile(r"\b(it|its|that|this|they|them|those|these|both|either|mine|two|each)\b")
WHOLE_ORDER = re.compile(r"\b((my|the|our) order|everything|all of (it|that)|any of (it|that))\b")
OWN_DIET = re.compile(rf"{LEAD}(im|i am|were|we are) (an? )?\w+( based| free)?( please)?$")
BREAK = word_set(", i im ive id ill its because cos as since we were my its she he shes hes if")
FILLERS = FUNCTION_WORDS | word_set(
    """anything something everything thing things stuff option options choice choices kind kinds
    kinda sort sorts type types range selection item items ones here today tonight now moment
    morning afternoon menu available offer sell serve stock carry good nice tasty lovely great best
    most really very quite pretty rather fairly nice try trying order buy should shall be been
    guys yall love mate dear hi hello hey there theres whats reckon think say know tell show list
    fancy looking look feel feeling mood suitable friendly safe fine alright right left maybe
    perhaps still usually normally personally place cafe around first time new different else
    someone somebody person friend comes come goes made isnt arent doesnt definitely completely
    wouldnt wont
    totally er erm hmm ooh ah excuse wondering wonder whether check ask treat small quick
    way side help relax unwind alternative alternatives better between case chance though
    people honestly yourself u ye pls eat
    craving dying after prefer run talk walk read through
    nicest drink drinks free youve youre youd weve got"""
)
"""Words that add no subject of their own to a question."""

_TAKE = (
    r"(have|take|try|get|go for|go with|do|like|love|want|order|grab|add|give (me|us)|get me"
    r"|chuck in|throw in|stick with|fancy|(me|us) down for)"
)
_PLACE = r"(first|second|third|last|middle|former|latter|other|cheaper|cheapest)"
AT_PLACE = re.compile(
    rf"\b(?P<count>\w+ of )?(the|that|your) (?P<place>{_PLACE})( (one|option|thing|suggestion"
    r"|choice|recommendation))?( (that )?you (said|mentioned|suggested))?\b(?! (time|name|day|#))"
    r"|\b(?P<bare>first|second|third|last) one\b"
    r"|\bwh(ichever|atever|at) you (said|mentioned) (?P<said>first|second|last)\b"
    r"|\b(number|option) (?P<number>one|two|three|[123])\b"
)
TAKES_CHEAPER = re.compile(rf"(^{LEAD}|\b{_TAKE} )the cheape(r|st) (one|of)\b")
ALL_OF_THEM = re.compile(
    r"\b((?P<count>\w+) of each|both( of (them|those))?|all (three|3)( of (them|those))?"
    r"|all of (them|those)|them (both|all))\b"
)
_SHOT = r"(?:shot|@)(?=$| (?:,|then|please))"
"""The shot of "give it a shot" looks like an option."""
THAT = re.compile(
    r"\b(?P<count>\w+) of (those|them|these|that)\b(?! #)"
    rf"|(?<=\b)(?P<verb>{_TAKE}|give(?= \w+( one)? a (try|go|whirl|{_SHOT})))"
    rf" (?P<it>((that|this)( one)?|it) a {_SHOT}"
    r"|(that|this)( one)?|it|those|them|these|one(?! (more|of|#|@"
    r"|sec\w*|min\w*|moment)))(?!\w)(?! (#|is|was|all|again|back|off|from|away))"
    r"|\b(?P<one>that one|(?<=chuck )one|(?<=throw )one|(?<=^yes )that(?!.* (?!please)\w)"
    r"|(an?|one) (piece|slice|bowl|portion|glass|bottle)(?! (of|from)))\b"
)
APPROVES = re.compile(
    r"\b((that|it|those) )?(sounds?|looks?) (\w+ )?(good|great|nice|lovely|perfect|delicious|fine"
    r"|right|tasty)\b|\b(thatll|that will) do\b|^(\w+ )?(, )?(thats the one"
    r"|that please|go for it)( ,)?$"
)
GO_ON = re.compile(r"^(\w+ )?(, )?(yes (, )?please|go on then)( ,)?$")
"""Takes what has just been asked about, though nothing was advised."""
LEAVES_IT = re.compile(
    rf"{LEAD}(nah )?((leave|forget|skip) (it|that|them)|dont bother)( then)?( ,)?"
)
AGREES = re.compile(
    r"((oh|ooh|um|yes|yeah|yep|ok|okay|sure|alright|perfect|lovely|great|please"
    r"|why not|then|sold|deal|,)"
    r"( |$))+$"
)
SIZED = re.compile(rf"(^{LEAD}|\b{_TAKE} )(?P<size>(an?|the|two|three) (@ )*@)(?P<one> ones?)?\b")
WITH_THAT = re.compile(
    r"\b(with|(put|have|try)(?= \w+ (in|on) an? )) (?P<it>(some of )?(that|it|those|them)|some"
    r"|one)\b(?= ?(,|$|(please|then|thanks|anyway|though|too|in|on|to|for|and)\b))"
)
TAKES_OPTION = re.compile(
    rf"\b(?P<verb>{_TAKE}|put|pop|stick|chuck|throw|use|switch to)"
    r" ((?P<count>one|two|three)( of (those|them))?|some( of (that|those))?|that( one)?|it|those"
    r"|them)( (in|on|to)( (it|there|top|that))?)?\b(?= ?(,|$|(please|then|anyway|instead|too"
    r"|as well|thanks|for me)\b))|^(\w+ )?(, )?(yes (, )?please|go on then|go for it|why not)( ,)?$"
    r"|^(\w+ )?(, )?(?P<units>one|two|three|four) (pumps?|of (those|them))( please)?( ,)?$"
)
"""After a question about an option: "go ahead and add one"."""
COMES_WITH = re.compile(
    r"\bwhat( (else|options|extras|choices|\w+ings|flavou?rs|sides|sauces|spreads))?"
    r" ((can|could) (i|we|you) (get|have|put|add|do) (on|in|with|to)\b"
    r"|(?<!what )(are there|do you (have|do)|have you got|(can )?(go|come)) (for|on|in|with)\b"
    r"|(do|does) .* come (with|on|in)\b)|^can i (get|have) anything (on|in|with)\b"
)
"""Asks for an item's options, though not by the name of their group."""
CAN_BE_DONE = re.compile(
    r"\b(you (do|make|serve) the .* (in|as)(?! an?\b)|possible to \w+ the)\b(?!.* (please|for me))"
)
CAN_IT_BE = re.compile(rf"^{LEAD}(can|could) .* or (is|are|does|do)\b")
"""Asks about an option, though it ends as a question about a quality."""
WHICH = r"\b(what|whats|which|any|choice of)( (are|is|the|your|other|different|\w+ of|flavou?r))*"
PLANT_MILK = re.compile(
    r"\b((plant( based)?|alternative|alt) (?=milks?\b)|(?<=milk )(alternative|substitute)s?\b)"
)
DECLINES = re.compile(
    r"\b(not|dont|wont|never|neither|cancel|remove|change|swap|make|forget|scratch|drop|if|usual"
    r"|leave|skip|how|whats?|which|is|are|does)\b"
)

_SLANG = {"a fiver": 5, "a tenner": 10}


def budget(found: re.Match[str], signed: bool) -> Decimal | None:
    """The lowest price that is too much. `signed` says that a currency's sign was written."""
    said, strict = found["sum"], found["limit"].endswith(("under", "below", "than"))
    strict &= "more" not in found["limit"]
    money = (
        signed or found["less"] or re.search(rf"\b({_MONEY}|p|pence|cents?|fiver|tenner)$", said)
    )
    money = money or re.search(rf"\b({_MONEY})\b", said)
    open_ = found["limit"] == "up to" and (
        SOMETHING.search(found.string) or ASKS.search(found.string)
    )
    if not (money or strict or open_) or (amount := _amount(said)) is None:
        return None
    return amount if strict else amount + Decimal("0.0001")


def _amount(said: str) -> Decimal | None:
    if said in _SLANG:
        return Decimal(_SLANG[said])
    words = re.sub(rf"\b({_MONEY}|p|pence|cents?)\b", "", said).split()
    if (whole := number(words)) is not None:
        return Decimal(whole) / (100 if re.search(r"\b(p|pence|cents?)$", said) else 1)
    whole, part = number(words[:1]), number(words[1:])
    if whole is None or part is None:
        return None
    return whole + Decimal(part) / (10 if len(words[1]) == 1 else 100)


BY_PRICE = re.compile(r"(?i)\b(cheapest|cheaper|dearest|most expensive)( one| size)?\b")
