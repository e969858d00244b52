"""How words sound, judged from their spelling, and how easily one sound is heard as another.

A sound is one letter. The vowels are those of: a cat, e bed, i sit, o lot, u cup and sofa, A day,
E see, I my, O go, U too, W cow, Y boy, Q saw, H spa. T is "th", S "sh", C "ch" and J "j".
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import product

_IRREGULAR = """
    a:u the:Tu of:uv to:tU do:dU two:tU who:hU you:yU your:yQr one:wun won:wun are:Hr were:wur
    some:sum come:kum have:hav give:giv get:get said:sed says:sez there:Ter where:wer eye:I i:I
    b:bE c:sE d:dE g:JE p:pE t:tE v:vE k:kA j:JA now:nW how:hW cow:kW plow:plW plough:plW
    bear:ber pear:per bread:bred head:hed steak:stAk great:grAt sugar:Sugur honey:hunE iron:Iurn
    almond:Hmund salmon:samun orange:orinJ lettuce:letis biscuit:biskit chocolate:Coklut sure:SQr
    latte:lHtA mocha:mOku chai:CI thai:tI cafe:kafA caffe:kafA frappe:frapA presse:presA
    croissant:krusont quiche:kES brioche:brEoS chamomile:kamumIl au:O lait:lA chocolat:Sokulu
    rooibos:rYbos acai:asIE creme:krem brulee:brUlA crepe:krAp breve:brevA tomato:tumHtO
    medium:mEdEum cinnamon:sinumun bacon:bAkun danish:dAniS pastry:pAstrE donut:dOnut ginger:JinJu
    coconut:kOkunut toastie:tOstE brownie:brWnE cookie:kukE oolong:Ulon lychee:lICE
    through:TrU queue:kyU laugh:lHf cough:kof rough:ruf tough:tuf enough:inuf what:wot
    caramel:kHrumel heart:hHt blueberry:blUburE
    decaf:dEkaf yorkshire:yQrkSur caffeine:kafEn suite:swEt sandwich:sanwiC pistachio:pistaSEO
"""
_WORDS = dict(pair.split(":") for pair in _IRREGULAR.split())
_C, _V = "[bcdfghjklmnpqrstvwxz]", "[aeiouy]"
_LONG = "(?=[bcdfgklmnpstvz](?:e[sd]?$|les?$|ers?$|ing$))"
_SPELLINGS = (  # At each place in a word, the first that fits is read.
    *(("^[kg]n", "n"), ("^wr", "r"), ("^ps", "s"), ("^wh(?=ol)", "h"), ("wh", "w"), ("mb$", "m")),
    *(("t?ch(?=[rl])|cch|ck|que$", "k"), ("t?ch|cc(?=[ie])", "C"), ("sch", "sk"), ("ph", "f")),
    *(("sh|(?<=..)(?:ss|[tc])i(?=[oa][nlu])", "S"), ("tures?$", "Cur"), ("th", "T")),
    *(("s?c(?=[eiy])", "s"), ("qu", "kw"), ("[cq]", "k"), ("x", "ks"), ("zz(?=a)", "ts")),
    *(("gg|^gh|gu(?=[aei])|(?<=ur)g(?=er)|g(?=els?$|ir)", "g"), ("d?g(?=[eiy])|j", "J")),
    *(("ng$", "n"), ("(?<=.[td])ed$", "id"), ("(?:(?<=.[pkcsfx])|(?<=.[cs]h))ed$", "t")),
    *((f"(?<={_C})le(?=s?$)", "ul"), ("(?:(?<=[scgxz])|(?<=[cs]h))es$", "is")),
    (f"(?:(?<={_V}{_C})|(?<={_V}{_C}{_C})|(?<={_V}{_C}{_C}{_C}))e(?=[sd]?$)", ""),
    *(("eigh|a[iy]|(?<=^..)ey$|(?<=^...)ey$(?<=[hr]ey)", "A"), ("igh|uy|ye$", "I")),
    *(("[ao]ugh(?=t)|a[uw]|al(?=k)|a(?=l[lt]s?$|lt)|o[oau]?(?=r[^aeiouy]|re?s?$)", "Q"),),
    *(("ough|oa|oe$|ow(?![nd]|er)|oh$|o(?=s?$|l[dlt])|o" + _LONG, "O"), ("ous$", "us")),
    *(("oo|ew|ue$|ui|ou(?=p)|u" + _LONG, "U"), ("o[uw]", "W"), ("o[iy]", "Y")),
    *(("al(?=[fm])|ah|a(?=r[^aeiouyr]|r$)", "H"), ("a$|uh", "u")),
    *(("(?<=...)a(?=ges?$)", "i"), ("(?:(?<=^.)|(?<=^..))a(?=.el)|a" + _LONG, "A")),
    *((f"(?:(?<=^{_C})|(?<=^{_C}{_C}))(?:y|ie)$|[iy]{_LONG}|i(?=[ln]d$)", "I"),),
    *(
        ("ear(?=[lnt])", "u"),
        (f"e[aeiy]|ie|[iye]$|i(?=[ao]|n[aoi]s?$)|e{_LONG}", "E"),
        ("[ei](?=r(?![aeiouyr]))", "u"),
    ),
    *((f"(?<={_C})y", "i"), (f"gh|h(?!{_V})", "")),
)
_SPELLING = re.compile("|".join(f"({spelling})" for spelling, _ in _SPELLINGS))
_DOUBLED = re.compile(r"(.)\1+")

_VOWELS = "aeiouAEIOUWYQH"
_SWAPS = (  # What it costs to hear one sound of a set as another. Any other swap costs 1.
    (0.6, (_VOWELS, "ptk", "bdg", "fTs", "fp", "vbw", "lrw", "nl", "nd", "mb", "Ct", "Jd", "hf")),
    (0.4, ("aeA", "AEi", "IHa", "IA", "OUu", "WaoO", "YIQ", "sSz", "SCJ", "Tt", "Td", "Tf")),
    (0.3, ("pb", "td", "kg", "fv", "CJ", "SC", "mn", "uaeio", "uA", "uO", "uH", "oO", "OQ")),
    (0.15, ("sz", "iE", "ie", "oQH", "aH", "ui")),
)
_SWAP = {pair: cost for cost, sets in _SWAPS for one in sets for pair in product(one, one)}
_LOSS = dict.fromkeys(_VOWELS, 0.7) | dict.fromkeys("uihwy", 0.5) | dict.fromkeys("rltdn", 0.7)
_ROUGHLY = str.maketrans(_VOWELS + "bdgvzSCJTm", "a" * len(_VOWELS) + "ptkfsssstn", "h")
_FAINT_R = re.compile(f"r(?![{_VOWELS}])")


def pronounced(words: Iterable[str]) -> str:
    """Without gaps, since a recogniser puts them anywhere."""
    sounds = ""
    for word in map(_pronounced, words):
        sounds += word[1:] if word[:1] == sounds[-1:] else word
    return sounds


@lru_cache(maxsize=2**14)
def _pronounced(word: str) -> str:
    if word.endswith("s") and word[:-1] in _WORDS and len(word) > 3:
        return _pronounced(word[:-1]) + "s"
    sounds = _WORDS.get(word) or _SPELLING.sub(lambda m: _SPELLINGS[m.lastindex - 1][1], word)  # type: ignore[operator]
    return _FAINT_R.sub("", _DOUBLED.sub(r"\1", sounds))


def roughly(sounds: str) -> str:
    """With one vowel and no voicing: a key for finding what is worth comparing."""
    return sounds.translate(_ROUGHLY)


@lru_cache(maxsize=2**14)
def distance(heard: str, meant: str) -> float:
    """An edit distance in which a likely slip costs less than 1."""
    losses = _losses(meant)
    row = [0.0]
    for loss in losses:
        row.append(row[-1] + loss)
    for sound, gain in zip(heard, _losses(heard), strict=True):
        above, row = row, [row[0] + gain]
        for at, other in enumerate(meant):
            swap = 0 if sound == other else _SWAP.get((sound, other), 1)
            row.append(min(above[at] + swap, above[at + 1] + gain, row[at] + losses[at]))
    return row[-1]


def _losses(sounds: str) -> list[float]:
    """What it costs to miss or imagine each sound. A stop at the end is hardly said."""
    losses = [_LOSS.get(sound, 0.9) for sound in sounds]
    return [*losses[:-1], 0.5] if sounds.endswith((*"ptkbdgsz",)) else losses
