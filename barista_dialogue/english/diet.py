"""Finds what a person must not have, and questions about allergens, by their words alone."""

import re
from collections.abc import Callable, Sequence

from barista_dialogue.english.patterns import OTHERS, is_question
from barista_dialogue.english.text import PUNCTUATION, Word, plain_words, split_words
from barista_dialogue.english.words import CAFE_WORDS, FAMILIES, word_set

ALLERGENS = {
    word: allergen
    for allergen, words in {
        "milk": "milk dairy lactose casein whey",
        "nuts": "nut almond hazelnut walnut pecan cashew pistachio macadamia",
        "peanuts": "peanut groundnut",
        "gluten": "gluten wheat barley rye spelt",
        "egg": "egg",
        "soya": "soya soy soybean",
        "sesame": "sesame tahini",
        "fish": "fish",
        "shellfish": "shellfish seafood prawn shrimp crustacean mollusc",
        "celery": "celery",
        "mustard": "mustard",
        "lupin": "lupin",
        "sulphites": "sulphite sulfite",
    }.items()
    for word in words.split()
}
"""The allergen that each word stands for, in the singular."""
FOODS = (
    ALLERGENS.keys()
    | (CAFE_WORDS - {"bag", "bags", "flat", "roll", "wrap", "water"})
    | word_set(
        """caffeine sugar sweetener aspartame sucralose stevia fructose sorbitol honey syrup cream
        butter cheese yogurt yoghurt flour yeast bread grain seed corn gelatin gelatine meat pork
        beef bacon ham alcohol fruit berry berrie blueberry blueberrie strawberry strawberrie banana
        kiwi citrus orange lemon apple tomato tomatoe onion garlic chilli spice ginger nutmeg raisin
        salt fat carb colouring coloring dye additive preservative msg stimulant food ingredient
        foam ice sucrose glucose xylitol potassium sodium protein histamine tyramine fatty greasy
        acid acidic spicy grapefruit mango pineapple melon avocado grape cherry cherrie apricot plum
        bean pulse lentil legume chickpea mushroom potato potatoe carrot pepper liquorice licorice
        cow mammal chicken lamb malt maize buckwheat poppy sunflower oil chamomile cacao"""
    )
)

_PRODUCTS = frozenset().union(*FAMILIES[:3], *FAMILIES[4:8])
_ALSO = word_set("and also too well or nor plus either")
_AROUND_THINGS = word_set("oh um uh er sorry actually as to any all of course i forgot")

_OnMenu = Callable[[Sequence[str]], bool]
"""Whether any of some words is part of a name on the menu."""
_FEW = r"(?: \w+){0,3}"
_CLINICAL = re.compile(
    r"\b(a?l+erg(?!ens?\b)\w*|intol+er\w+|(in|lactose|gluten|dairy) toleran\w+"
    r"|[cs]o?el[iy]ac\w*|anaph\w+|epi ?pens?|(auto ?)?injector"
    r"|adrenaline|antihistamine\w*|diabet\w+|ibs|ibd|irritable bowel|crohns?|colitis|pku|g6pd"
    r"|(?<=\ba )condition|syndrome|alpha gal|gall ?(bladder|stones?)|pancreatitis|diverticul\w+"
    r"|(tolerate|digest|metaboli[sz]e)(?! (the|this|that|you|him|her|them)\b)|airborne"
    r"|phenylketon\w+|galactos\w+|favism|fodmaps?|gastritis|reflux|gerd|gout|ulcers?|malabsorption"
    r"|hypersensitiv\w+|sensitivit(y|ies)|(medical|health|heart|kidney|liver|bowel|stomach"
    r"|autoimmune) (condition|reasons?|problems?|issues?|disease|trouble)|blood (sugar|pressure"
    r"|thinners?)|cmpa|fpies|lactase|autoimmune|immune system"
    r"|(kidney|renal|cardiac|elimination|exclusion|prescribed) diet)\b"
)
_DENIED = re.compile(
    r"\b(no|not|without|(dont|doesnt|do not|havent|hasnt)( have| got)?( any| an)?|isnt|arent"
    r"|none of us (is|are|has|have)( any)?|(nobodys?|no ones?)( is| has)?( any)?)( (food|known"
    r"|really))? $"
)
_EXCEPTION = re.compile(
    r"\b(except|apart from|other than|only to|just to|but (\w+ ){1,2}(am|is|are)( to|$))\b"
)
"""Takes a denial back: "no allergies, apart from sesame"."""
_ADVICE = re.compile(
    r"\b(doctor|doc|dr|gp|ob|midwife|nurse|dietici?an|dietitian|nutritionist|consultant|specialist"
    r"|surgeon|physician|pharmacist|p(a)?ediatrician|\w+ologist|hospital|clinic)s?\b"
    rf"{_FEW} (sa(id|ys?)|t(old|ells?)|advi[cs]\w+|warn\w*|orders? (are )?(no|not|to)|ban\w*"
    rf"|forb\w+|t(ook|aken)|put|wants?|has|wont|doesnt|keeps?|stopped|firm|strict)\b"
    r"|\b(medication|meds|medicine|tablets|pills|antibiotics|warfarin|chemo\w*"
    r"|insulin|dialysis|surgery|diagnos\w+"
    r"|medical(ly)?)\b"
)
_EXPECTING = re.compile(r"\b(pregnan\w+|expecting|breast ?feeding|nursing)\b")
_FORBIDDEN = re.compile(
    r"(?<!\byou )(?<!\byoure )(?<!\byou are )(?<!\bwhy )(?<!\bif )\b(cant|cannot|can not|no can"
    r"|mustnt|must not|must never|can never|can no longer|shouldnt|should not|should never|darent"
    r"|unable to|(not|isnt|arent) (allowed|permitted|supposed|meant|able)( to)?)( (really|ever"
    r"|safely|even))? (have|eat|drink|take|digest|tolerate|process|touch|handle|stomach|consume|do"
    r"|(be|go) (anywhere )?near|be (given|around)|risk|any)\b(?! (both|another|two|more|all"
    r"|ordered|said)\b)|(?<!\byoure )(?<!\byou are )\b(not|isnt|arent) (allowed|permitted)\b"
    r"|\b((ha(ve|s)|got|needs?|told|advised|meant|supposed) to|gotta|must)( \w+ly)? (avoid"
    r"|stay (off|away|clear)|keep (off|away|clear)|steer clear|cut out|be (very "
    r"|really )?careful)\b|\b(forbidden|prohibited|off (limits|the table)|no go|a no no|banned"
    r"|sensitive to|(lactose|gluten|dairy|caffeine) sensitive|react(s|ed|ion"
    r"|ions)?)\b|(?<!\bno )\b(problems?|trouble|issues?|difficulty) (with|digesting|eating"
    r"|drinking)\b(?! (my|the|this|that|your)\b)"
)
_MANNERS = re.compile(
    r"\b(before (lunch|dinner|tea|supper|bed\w*|school)|until (he|she|they)|(already|just) had|(too"
    r"|so) full|tastes?|lukewarm|too (young|little)|naughty|cant afford|diet\b|wedding|lent"
    r"|shouldnt (really )?(have|eat) (the|that|a|another))\b"
)
"""Why someone "can't have" a thing, where that is no matter of health."""
_SYMPTOM = re.compile(
    r"\b(throats?|airways?|rash(es)?|hives|welts|blisters?|blotch\w*|eczema|sw[eo]ll\w*|puff\w* up"
    r"|(blow|blew|blows) up|itch\w*|tingl\w+|numb|wheez\w+|asthma\w*|breath(e|ing)?|chok\w+"
    r"|vomit\w*|puk\w+|thr[oe]ws? up|throwing up|nause\w+|queasy|(?<!off )(?<!in )sick(?! (of\b"
    r"|and tired|day|leave))|unwell|poorly|cramp\w*|bloat\w*|diarr\w+|the (runs|shakes|jitters"
    r"|toilet|loo|bathroom) (all|for)|the (runs|shakes|jitters)|migraines?|headaches?|palpitations?"
    r"|dizzy|faint\w*|pass(es|ed)? out|collaps\w+|seizures?|shock(?! [ao] la)"
    r"|stomach\w*|tummy|belly|guts?"
    r"|bowels?|digest\w*|indigestion|heartburn|(in|is|very|much|bad|terrible|awful|me) pain|painful"
    r"|pains|agony|hurts?|flares?|(break|breaks|broke|come|comes|came|bring|brings) (\w+ )?out in"
    r"|(breaks?|broke) (\w+ )?out(?! (of|the)\b)|(comes?|came) up in"
    r"|\w{3,}(itis|a?emia|osis|ectomy|thmia)|epilep\w+|glaucoma|hernia|pancreas|o?esophagus"
    r"|inflam\w+|intubat\w+|triggers?|spikes?|swallow|casualty|hospital|911|999|paramedics?"
    r"|blood tests?|for (my|his|her) health|in bed for|(nearly|almost) (lost|finished)"
    r"|(go|come|get) (anywhere )?near (me|him|her)|cant (cope|deal) with"
    r"|lips|tongue|skin(?! milk)"
    r"|heart (rac|pound|go)\w*|(me|him|her|them|us|get|gets|got|be|am|is|was|feel"
    r"|very|really|(me|get|got|feel|was) so|violently|seriously) ill(?! (have|take|get|go|just|try"
    r"|do|be|pay|need|stick|grab|also|only|sit)\b)|kills? (me|him|her|my)|killed|deadly|fatal"
    r"|lethal|(could|might|would|will"
    r"|nearly|almost|can) died?(?! for)|life threatening|danger\w*|poison\w*|toxic|unsafe|(not|isnt"
    r"|arent|never) (\w+ )?(safe|(ok|okay|alright|suitable|allowed) for (me|him|her|my))|(my|his"
    r"|her|their) (whole )?(face|eyes?|mouth|nose|chest|heart|head|body|hands|joints|insides|system"
    r"|cheeks|neck|ears|bladder|kidneys|liver)\b(?! (water|is set|says|hurts from))|(?<!even )(if"
    r"|when|whenever|after|time) (i|he|she|my \w+) (ever |even )?(ha[sd]|have|eats?|ate|drinks?"
    r"|drank|takes?|took|touch(es)?) (any |even |a (drop|bit|trace) of )?\w+( milk)? (i|he"
    r"|she) (gets?|got|go|goes|went|ends? up|ended up|becomes?|feels?|felt|turns?|suffers?|needs?)"
    r"|ambulance|a and e|the er|emergency|hospitali[sz]ed"
    r"|intensive care|(doesnt|dont|does not|do not|never|didnt) (agrees?|sit (well|right)) with"
    r"|disagrees? with|(straight|right) through (me|him|her)|(bad|not good|no good|problem"
    r"|harmful) for (me|him|her|my)|(wreck|destroy|ruin|upset|floor|mess)(s|es)?( with)? (me|him"
    r"|her|my)|sets? (me|him|her|it) off|havoc|doubled (over|up))\b"
)
_CRAVING = re.compile(
    r"\b(rumbl|growl|empty|hungry|starv|sooth|settle|cure|help|need a|kill for)\w*"
    r"|^(?!.*\b(no|not|\w+nt|bad|\w+ful|problem|danger\w*)\b).*\bfor my (\w+ )?(throat|voice)\b"
)
_EFFECT = re.compile(
    r"\b(makes|gives|leaves|brings|causes|triggers|puts|sends|affects) (me|him|her|them|us"
    r"|my)\b(?!.*\b(happy|smile|day|joy|life|energy|feel (good|better|great)|think|want|hungry"
    r"|nostalgic|mouth water|in (the|a good) mood|back|fat|sleepy)\b)"
)
_FIGURES = re.compile(
    r"\bskin(?= (milk|latte|capp))|\b(coffee|caffeine|cake) emergency"
    r"|(?<!\ba )\bno go(?= (on(?! (my|his|her|the)\b)|ahead|back|(for|with) an?)\b)"
    r"|\bcant (do|live|go|manage) without\b|\b(i burn(t|ed)|to burn) my (tongue|mouth|lips)"
    r"|\bcant (have|do|drink|eat|face)(?=( \w+){1,2} without (an? |my )?(\w+ )?"
    rf"({'|'.join(sorted(_PRODUCTS))})\b)"
)
"""Words of harm or of a ban that say neither."""
_JOKES = re.compile(
    rf"\bmy (doctor|dentist|trainer|{OTHERS})(d|ll|s| would| will| is)( going to| gonna)? kill me"
    r"\b(?! if\b)|\b(looks?|sounds?) (\w+ )?(dangerous|deadly|lethal)\b(?! for)"
    r"|\bshouldnt( really)? (have|eat)(?=( (cake|this|it|one|\w+ more))? but\b)"
)
"""The same, unless an allergen is named."""
_AILMENT = re.compile(
    r"\b((got|have|nursing) an?|for my)( bit of a)?( \w+)? (sore throat|headache|migraine)\b"
    r"|\bmy (head|throat)( is|s) (pounding|banging|splitting|killing me|(so |a bit )?sore)"
)
"""The same, unless an allergen is named or a word may give it a `_CAUSE`."""
_CAUSE = re.compile(
    r"\b(from|after|when\w*|if|because|since|time|no|not|off|without|avoid|\w+nt|ate|eaten|drank"
    r"|had|did|now|gave|was|blame|thanks to)\b"
)
_REASONS = (_SYMPTOM, _ADVICE, _EXPECTING)
_OF_THE_ORDER = re.compile(
    r"\b(it|they|that|those) (\w+ly )?(makes?|gives?)\b|\b(have|eat) (it|them)\b"
)
_POINTS_BACK = re.compile(r"\b(react\w*|sensitive|allergic|intolerant) to (it|them|that|those)$")
_CONTENTS = re.compile(
    r"\b(is|are) there\b.*\b(in|on)\b|\b(any|traces? of)\b.*\b(in|on) (it|that|this|them|the|those"
    r"|your)\b|\b(contain|contains|made (with|from|of|near)|free|safe|suitable|allergens?)\b"
    r"|\b(does|do|has|have) (?!you|i\b|we\b).*\b(have|got)\b"
)
_ORDERING = (
    r"(can|could|may) (i|we) (please |just |also )?(get|have|order)(?! the\b)|(i|we|he|she)(ll"
    r"| will|d better|d rather) (just |only )?(have|take|get|go (for|with)|stick (to|with))"
    r"|(i|we|he|she)(d| would) (like|love)|(i|we) (want|take(?= (an?|one|two)\b))|(give|get) (me"
    r"|us)|gimme|make (it|that|mine)"
)
_OPENS_ORDER = re.compile(
    rf"((so|and|but|then|oh|um|uh|er|just|hi|hello|please|anyway|also|its only|only|ok|okay|right"
    rf"|yes|yeah) )*({_ORDERING}|an?|one|two|three|four|five|six|\d+|small|medium|large|(the"
    r"|my) usual)\b(?! (\w+ )?(sip|drop|bite|trace|whiff|crumb|mouthful|taste)\b)"
)
_ASKS_FOR = re.compile(r"(?!((so|and|but) )?(no|not|nothing|without)\b).*\b(please|instead)$")
_BOUNDARY = re.compile(
    rf"((and )?({_ORDERING})|so|but|because|cos|since|if|im|i am|i have|ive"
    r"|i (cant|cannot|get|must|mustnt)"
    r"|(he|she|they|we)(s|re| is| are| has| have| cant| cannot| gets?)"
    rf"|and (the|my|our|he|she)|(?<!for )my (\w+ )?({OTHERS})s?|just so|by the way"
    r"|please note|is|are|does|will)\b"
)


def split(text: str, names_menu: _OnMenu) -> tuple[str, str]:
    """The words that say what someone must not have, and any plain order beside them.

    Both are empty if there is no such statement. What may belong to it is not in the order.
    """
    said = " ".join(plain_words(text))
    meant = _literal(said)
    if not _has_cue(meant, names_menu) or _is_harmless(meant):
        return "", ""
    statement, order, ordering = list[str](), list[str](), False
    parts = _parts(split_words(text), names_menu)
    for place, (words, start, end, fresh) in enumerate(parts):
        part = " ".join(words)
        opens = _OPENS_ORDER.match(part) or _ASKS_FOR.match(part)
        ordering = bool(opens and (names_menu(words) or "usual" in words)) or (
            ordering and not fresh
        )
        link = parts[place + 1][0][0] if parts[place + 1 :] else ""
        conditional = link == "if" or (link == "but" and "love" in words)
        ordering = ordering and not (conditional or _has_cue(part, names_menu))
        (order if ordering else statement).append(text[start:end])
    stated = " ".join(" ".join(statement).split()).strip(" ,")
    words = list(plain_words(stated))
    points_back = _POINTS_BACK.search(" ".join(words)) and not _has_food(words)
    if points_back or not _has_cue(" ".join(words), names_menu):  # It runs over several parts.
        stated, order, words = " ".join(text.split()), [], list(plain_words(text))
    # A headache beside an order says nothing of what they must not have.
    of_food = _has_food(words) or names_menu(words) or (order and _OF_THE_ORDER.search(said))
    for_health = _FORBIDDEN.search(said) and any(cue.search(said) for cue in _REASONS)
    return (stated, " ".join(order)) if of_food or for_health or _is_clinical(said) else ("", "")


def adds_to_statement(text: str) -> bool:
    """True of "and sesame too", which after a statement is one more thing to avoid."""
    words = plain_words(text)
    things = [word for word in words if word not in _ALSO | _AROUND_THINGS]
    avoidable = all(
        _has_food([word]) and word.removesuffix("s") not in _PRODUCTS for word in things
    )
    return bool(things) and avoidable and not _ALSO.isdisjoint(words)


def may_be_statement(text: str) -> bool:
    """For words that a model takes to be about an allergy: whether anything speaks against it."""
    said = " ".join(plain_words(text))
    taste = r"\b(like|love|hate|prefer|fan|stand|thing|vegan|vegetarian|keto|diet|you cant|about)\b"
    refusal = r"\b(no|without|hold|free|not|dont|want|please)\b"
    return _has_food(said.split()) and not re.search(f"{taste}|{refusal}|{_ORDERING}", said)


def opens_order(said: str) -> bool:
    return bool(_OPENS_ORDER.match(said))


def asks_for(said: str) -> int | None:
    """Where the words first have one of the usual ways to order, such as "can I get"."""
    found = re.search(rf"\b({_ORDERING})\b", said)
    return found.start() if found else None


def asks_what_to_have(text: str) -> bool:
    said = " ".join(plain_words(text))
    return bool(re.search(r"\bwhat( \w+){0,2} (can|could) \w+( \w+)? (have|eat|drink|get)\b", said))


def allergen_in(text: str) -> str:
    """The first word for an allergen, as it was said."""
    words = plain_words(text)
    named = (w for w in words if w.removesuffix("s") in ALLERGENS or w.startswith("allergen"))
    return next(named, "")


def asked_about(text: str) -> str:
    """The allergen, if the words ask whether something has one in it."""
    if not (allergen := allergen_in(text)):
        return ""
    said = " ".join(plain_words(text))
    asks = is_question(text) or re.match(r"(has|have|do|does|any|anything)\b", said)
    choice = r"\b(milks|options?|alternatives?|kinds?|sorts?|extra|(can|could) .*be made with)\b"
    offers = re.search(f"{_ORDERING}|{choice}", said)
    return allergen if asks and _CONTENTS.search(said) and not offers else ""


def _literal(said: str) -> str:
    """Without the words that only sound like a statement."""
    said = _FIGURES.sub("", said)
    if any(word.removesuffix("s") in ALLERGENS for word in said.split()):
        return said
    said = _JOKES.sub("", said)
    return said if _CAUSE.search(said) else _AILMENT.sub("", said)


def _is_harmless(said: str) -> bool:
    """Whether the only cue is a matter of manners or appetite, or a happy announcement."""
    forbidden = _FORBIDDEN.search(said) and not _MANNERS.search(said)
    unwell = (_SYMPTOM.search(said) or _EFFECT.search(said)) and not _CRAVING.search(said)
    expecting = _EXPECTING.search(said) and re.search(r"\b(no|not|off|avoid|without|cant)\b", said)
    return not (forbidden or unwell or expecting or _ADVICE.search(said) or _is_clinical(said))


def _is_clinical(said: str) -> bool:
    return any(
        found[0] in ("tolerate", "digest", "lactase")  # Of these, the denial is the statement.
        or not _DENIED.search(said[: found.start()])
        or _EXCEPTION.search(said[found.end() :])
        for found in _CLINICAL.finditer(said)
    )


def _has_cue(said: str, names_menu: _OnMenu) -> bool:
    """A word that the menu has too, as in "pork belly", is none."""
    patterns = (_FORBIDDEN, _SYMPTOM, _EFFECT, _ADVICE, _EXPECTING)
    cues = (found[0] for pattern in patterns for found in pattern.finditer(said))
    return _is_clinical(said) or any(" " in cue or not names_menu([cue]) for cue in cues)


def _has_food(words: Sequence[str]) -> bool:
    return any(word.removesuffix("s") in FOODS or word in FOODS for word in words)


def _parts(words: Sequence[Word], names_menu: _OnMenu) -> list[tuple[list[str], int, int, bool]]:
    """Stretches of words, each with its place in the text, and whether it starts a new thought."""
    parts: list[tuple[list[str], int, int, bool]] = []
    texts, pause = [word.text for word in words], "."
    for place, word in enumerate(words):
        if word.text in PUNCTUATION:
            pause = word.text
            if parts:
                parts[-1] = (parts[-1][0], parts[-1][1], word.end, parts[-1][3])
            continue
        so_far = " ".join(parts[-1][0]) if parts else ""
        within = re.search(r"\b(can|could|may|so|and|but|for|just|if)$", so_far)
        turns = _BOUNDARY.match(" ".join(texts[place : place + 5])) and not within
        after_food = place and (
            _has_food(texts[place - 1 : place]) or _CLINICAL.match(texts[place - 1])
        )
        counts = (
            after_food and word.text in ("a", "an", "one", "two") and _has_cue(so_far, names_menu)
        )
        if pause or turns or counts:
            parts.append(
                ([word.text], word.start, word.end, bool(turns) or pause in (".", "?", "!"))
            )
        else:
            parts[-1] = ([*parts[-1][0], word.text], parts[-1][1], word.end, parts[-1][3])
        pause = ""
    return parts
