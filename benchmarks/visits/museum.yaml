# An invented café for test visits. Its prices and contents are made up.
version: 2
currency: EUR

categories:
  coffee: [coffees]
  tea: [teas]
  chocolate: []
  cold drinks: [minerals, soft drinks]
  scones: []
  cakes: [desserts, baking]
  lunch: [savouries, light meals]

options:
  service:
    whole_order: true
    required: true
    question: Will that be to eat in or to take away?
    values:
      eat in: [for here, sit in, have here]
      take away: [to go, takeaway, take out]
  size:
    required: true
    values: {small: [], regular: [medium], large: [big]}
  milk:
    values:
      full fat milk: [whole milk, ordinary milk, normal milk, white]
      low fat milk: [skinny, skimmed milk]
      oat milk: []
      soya milk: [soy milk]
      coconut milk: []
    prices: {oat milk: 0.50, soya milk: 0.50, coconut milk: 0.50}
    contains: {full fat milk: [milk], low fat milk: [milk], oat milk: [gluten], soya milk: [soya], coconut milk: []}
  caffeine:
    values: {decaf: [decaffeinated]}
  shots:
    counted: true
    max: 3
    values: {extra shot: []}
    prices: {extra shot: 0.70}
  temperature:
    default: hot
    values: {hot: [], iced: []}
  syrup:
    many: true
    counted: pump
    max: 5
    values: [vanilla, caramel, gingerbread]
    prices: {vanilla: 0.30, caramel: 0.30, gingerbread: 0.30}
  sweetening:
    many: true
    counted: true
    max: 4
    values: [sugar, sweetener, honey]
  topping:
    many: true
    values: {whipped cream: [], marshmallows: []}
    prices: {whipped cream: 0.60, marshmallows: 0.40}
    contains: {whipped cream: [milk], marshmallows: [gelatine]}
  spread:
    many: true
    counted: true
    max: 3
    values: [butter, jam]
    prices: {jam: 0.45}
    contains: {butter: [milk]}
  side:
    values: {custard: [], ice cream: []}
    prices: {custard: 0.90, ice cream: 1.20}
    contains: {custard: [milk, egg], ice cream: [milk, egg]}
  warming:
    values: {warmed: [heated, toasted]}

drinks:
  americano:
    category: coffee
    aliases: [black coffee]
    price: {small: 3.00, regular: 3.30, large: 3.65}
    options: &coffee [size, milk, caffeine, shots, temperature, syrup, sweetening]
    tags: [strong, vegan]
    contains: []
    description: espresso lengthened with hot water
  latte:
    category: coffee
    price: {small: 3.55, regular: 3.85, large: 4.25}
    options: *coffee
    defaults: &dairy {milk: full fat milk}
    tags: [mild, milky]
    contains: []
    description: espresso in a tall glass of steamed milk
  cappuccino:
    category: coffee
    price: {small: 3.55, regular: 3.85, large: 4.25}
    options: *coffee
    defaults: *dairy
    tags: [frothy]
    contains: []
    description: espresso under steamed milk and thick foam
  flat white:
    category: coffee
    price: {regular: 3.75}
    options: *coffee
    defaults: *dairy
    tags: [strong, smooth]
    contains: []
    description: a double espresso with silky milk
  cortado:
    category: coffee
    price: 3.15
    options: [milk, caffeine, shots, sweetening]
    defaults: *dairy
    tags: [strong, short]
    contains: []
    recommended: true
    description: equal parts espresso and warm milk
  espresso:
    category: coffee
    price: 2.55
    options: [caffeine, shots, sweetening]
    tags: [strong, short, vegan]
    contains: []
    description: a small, concentrated black coffee
  mocha:
    category: coffee
    price: {small: 3.95, regular: 4.35, large: 4.75}
    options: [size, milk, caffeine, shots, temperature, syrup, sweetening, topping]
    defaults: *dairy
    tags: [sweet, chocolatey]
    contains: [soya]
    description: espresso with melted chocolate and steamed milk
  irish breakfast tea:
    category: tea
    aliases: [breakfast tea, ordinary tea, black tea]
    price: {regular: 2.65, large: 3.10}
    options: [size, milk, caffeine, sweetening]
    tags: [vegan]
    contains: []
    description: a malty black tea
  green tea:
    category: tea
    price: {regular: 2.85, large: 3.25}
    options: [size, sweetening]
    tags: [light, vegan]
    contains: []
  camomile tea:
    category: tea
    aliases: [chamomile tea]
    price: {regular: 2.85, large: 3.25}
    options: [size, sweetening]
    tags: [herbal, calming, caffeine free, vegan]
    contains: []
  matcha latte:
    category: tea
    price: {small: 4.10, regular: 4.45, large: 4.85}
    options: [size, milk, temperature, syrup, sweetening]
    defaults: *dairy
    tags: [earthy, milky]
    contains: []
    description: powdered Japanese green tea whisked into steamed milk
  hot chocolate:
    category: chocolate
    aliases: [cocoa]
    price: {small: 3.45, regular: 3.80, large: 4.15}
    options: [size, milk, syrup, topping]
    defaults: *dairy
    tags: [sweet, chocolatey, caffeine free, for children]
    contains: [soya]
  apple juice:
    category: cold drinks
    price: 3.20
    tags: [fruity, refreshing, caffeine free, vegan, for children]
    contains: []
  red lemonade:
    category: cold drinks
    price: 2.75
    tags: [sweet, fizzy, refreshing, caffeine free, vegan]
    contains: []
    description: a bright red fizzy drink with a lemon flavour
  Glenvarra Still 500ml:
    say: still water
    aliases: [bottle of water]
    category: cold drinks
    sku: GV-500
    price: 1.95
    tags: [refreshing, caffeine free, vegan]
    contains: []

snacks:
  fruit scone: {category: scones, price: 3.35, options: [spread, warming], tags: [sweet, vegetarian], contains: [gluten, milk, egg]}
  plain scone: {category: scones, price: 2.95, options: [spread, warming], tags: [vegetarian], contains: [gluten, milk]}
  barmbrack: {category: cakes, aliases: [brack], price: 3.05, options: [spread, warming], tags: [sweet, fruity, vegetarian], contains: [gluten, egg], description: a spiced loaf with raisins and sultanas}
  apple tart: {category: cakes, price: 4.60, options: [side, warming], tags: [sweet, fruity, vegetarian], contains: [gluten, milk, egg], recommended: true}
  lemon cake: {category: cakes, price: 4.30, tags: [sweet, gluten free, vegetarian], contains: [milk, egg, nuts]}
  porter cake: {category: cakes, price: 3.90, tags: [sweet, rich], description: a dark fruit cake made with stout}
  oat cookie: {category: cakes, price: 2.25, tags: [sweet, vegan, for children], contains: [gluten]}
  vegetable soup: {category: lunch, price: 6.50, tags: [savoury, warm, vegan, gluten free], contains: [celery]}
  sausage roll: {category: lunch, price: 4.95, options: [warming], tags: [savoury, filling], contains: [gluten, milk, egg, meat]}
  smoked salmon sandwich: {category: lunch, price: 8.40, tags: [savoury, filling], contains: [gluten, milk, fish]}
