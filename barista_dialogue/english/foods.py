"""Words for things to eat and drink. One that a menu lacks is no slip for another."""

from barista_dialogue.english.diet import FOODS
from barista_dialogue.english.words import CAFE_WORDS, ENDEARMENTS, POINTERS, word_set

_COLOURS = word_set("green grey black white red pink")
_ALL = (FOODS | CAFE_WORDS | _COLOURS) | word_set(
    """ale beer lager cider wine gin rum whisky vodka brandy port sherry cocktail mocktail tonic
    cordial squash seltzer slush slushie lassi malt mead punch eggnog nog mate pop sprite fanta
    pepsi limeade orangeade cortadito marocchino mochaccino frappuccino ayran kefir assam ceylon
    bap barm butty cob loaf naan pita pitta tortilla taco nacho pretzel cracker waffle pancake
    crepe churro eclair macaron macaroon meringue mousse pudding custard trifle sundae sorbet
    gelato fudge candy nougat truffle praline strudel stollen crumble cobbler fritter turnover
    pasty patty pate slider sub hoagie melt omelette omelet frittata hash porridge oatmeal
    granola muesli cereal parfait pasta noodle ramen sushi curry stew broth chowder dumpling
    samosa falafel hummus kebab mochi baklava cannoli biscotti shortbread gingerbread cheesecake
    sponge gateau torte flan wafer popcorn lolly jelly jam marmalade nutella marmite ketchup mayo
    mayonnaise moussaka lasagne risotto paella croquette crostini bhaji biryani prosecco
    mustard relish pickle chutney pesto salsa gravy treacle agave molasses butterscotch mallow
    marshmallow sprinkle lime melon watermelon raspberry blackberry cranberry gooseberry currant
    blackcurrant date fig prune papaya guava lychee rhubarb quince mandarin clementine pomegranate
    pecan walnut pistachio chestnut flax chia barley rye spelt bran wheat quinoa sourdough
    granary wholemeal ciabatta focaccia turkey duck steak sausage salami pastrami chorizo tuna
    salmon lox cod crab prawn shrimp tofu brie feta cheddar swiss gouda halloumi mozzarella kale
    spinach leek beet beetroot cress celery cucumber lettuce olive basil sage thyme rose violet
    hibiscus cardamom clove turmeric anise fennel nettle spearmint taro ube veggie vegetable"""
)
_NO_DISH = {*POINTERS, *_COLOURS, *ENDEARMENTS, "honey", "brew"}


_COMPOUNDS = ("bread", "cake", "berry", "berries", "fruit", "burger", "shake", "wurst")
_PROPER = word_set(
    """earl assam ceylon darjeeling swiss danish gouda gibraltar sprite fanta pepsi coke nutella
    marmite frappuccino"""
)
_DESCRIBING = word_set(
    """and with on of in au hot cold iced sparkling still fresh house plain double single long short
    small large mini breakfast lunch vegan herbal spiced salted smoked roast roasted toasted grilled
    baked buttered sweet dark mixed chip drizzle slice stick bar pot bowl cooler pain club filled"""
)


def is_common(word: str) -> bool:
    """Whether a word of an item's name is known to need no capital."""
    proper = not _PROPER.isdisjoint((word, word.removesuffix("s")))
    return (word in _DESCRIBING or is_food(word)) and not proper


def is_food(word: str) -> bool:
    return word in _ALL or word.removesuffix("s") in _ALL or word.endswith(_COMPOUNDS)


def is_dish(word: str) -> bool:
    """Whether it can only name an item. A "brew" may be a line of the order, a "mate" the robot."""
    return is_food(word) and word not in _NO_DISH
