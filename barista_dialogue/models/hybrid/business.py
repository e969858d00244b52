"""What customers say about an order without naming anything on the menu.

Small talk leaves alone whatever is more like one of these than like a remark.
"""

BUSINESS = (
    # the menu
    "What's on the menu?",
    "What do you have?",
    "What drinks are there?",
    "What is there to eat?",
    "What do you recommend?",
    "What are my options?",
    "What else is there?",
    "Which kinds or flavours do you have?",
    "What is in it?",
    "What's the difference between them?",
    "Are there any specials today?",
    # things that a menu may lack
    "Do you have soup or sandwiches?",
    "Can I get a pizza or a burger?",
    "Do you sell beer or wine?",
    "I'd like a juice or a smoothie.",
    "Can I have a glass of water or a soda?",
    "Do you have any cakes or pastries?",
    "Do you do eggs or toast for breakfast?",
    "Can I get a salad or some fruit?",
    "Have you got ice cream or sweets?",
    "Is there anything vegan or gluten free?",
    "I'd like a coffee or a tea.",
    "Can you add sugar, cream or cinnamon?",
    # prices
    "How much is it?",
    "How much do I owe you?",
    "What's the total?",
    "Does that cost extra?",
    "What's the cheapest thing?",
    # the order
    "I'd like to order something.",
    "Can I get one of those, please?",
    "I want to change my order.",
    "That's not what I asked for.",
    "Is that what I ordered?",
    "I'll have the same as last time.",
    "Make it the other one.",
    "That's all, thank you.",
    "Yes, that sounds right.",
    "Can I have it to take away?",
    "No thanks, I'm good.",
    "No, that's wrong.",
    "We're all set.",
    "Perfect, go ahead.",
    # the person
    "Sure, you can remember me.",
    "I'd rather you didn't keep my details.",
    "That's not me, you have the wrong person.",
    "I've never been here before.",
    # keeping the turn
    "Hello there, good morning.",
    "Goodbye, see you later.",
    "Have a nice day.",
    "Hold on a second.",
    "Give me a minute to think.",
    "I haven't decided yet.",
    "I'm not sure, maybe.",
    "I don't know what I want.",
    "I don't mind, either is fine.",
    "Sorry, what did you say?",
)
