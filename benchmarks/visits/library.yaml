# This menu is model-written: an invented café in a city library, for blind test visits.
version: 2
currency: GBP

categories:
  coffee: [coffees]
  tea: [teas]
  other hot drinks: []
  cold drinks: [soft drinks]
  bakery: [pastries, baked goods]
  cakes: [treats, desserts]
  lunch: [savouries, light meals]

options:
  service:
    whole_order: true
    required: true
    question: Is that for here or to go?
    values:
      for here: [eat in, sit in, drink in, dine in]
      to go: [take away, takeaway, takeout]
  size:
    required: true
    values: {small: [], regular: [medium], large: [big]}
  milk:
    values:
      semi-skimmed milk: [semi, two percent, normal milk, white]
      whole milk: [full fat milk]
      skimmed milk: [skinny, skim, nonfat]
      oat milk: []
      soya milk: [soy milk]
      coconut milk: []
    prices: {oat milk: 0.35, soya milk: 0.35, coconut milk: 0.45}
    contains: {semi-skimmed milk: [milk], whole milk: [milk], skimmed milk: [milk], oat milk: [gluten], soya milk: [soya], coconut milk: []}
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
    values: [vanilla, caramel, gingerbread, lavender]
    prices: {vanilla: 0.25, caramel: 0.25, gingerbread: 0.25, lavender: 0.25}
  sweetening:
    many: true
    counted: true
    max: 4
    values: [sugar, sweetener, honey]
    contains: {honey: [honey]}
  topping:
    many: true
    values: {whipped cream: [], marshmallows: []}
    prices: {whipped cream: 0.45, marshmallows: 0.45}
    contains: {whipped cream: [milk], marshmallows: [gelatine]}
  spread:
    many: true
    values: {butter: [], jam: [jelly], clotted cream: []}
    prices: {jam: 0.30, clotted cream: 0.75}
    contains: {butter: [milk], clotted cream: [milk]}
  warming:
    values: {warmed: [heated, toasted]}

drinks:
  espresso:
    category: coffee
    price: 2.20
    options: [caffeine, shots, sweetening]
    tags: [strong, short, vegan]
    contains: []
    description: one small, concentrated shot of coffee
  macchiato:
    category: coffee
    price: 2.45
    options: [milk, caffeine, shots, sweetening]
    defaults: &semi {milk: semi-skimmed milk}
    tags: [strong, short]
    contains: []
    description: espresso marked with a spoonful of foam
  cortado:
    category: coffee
    price: 3.05
    options: [milk, caffeine, shots, sweetening]
    defaults: *semi
    tags: [strong, smooth]
    contains: []
    recommended: true
    description: equal parts espresso and warm milk
  americano:
    category: coffee
    price: {small: 2.70, regular: 2.95, large: 3.25}
    options: &milky [size, milk, caffeine, shots, temperature, syrup, sweetening]
    tags: [strong, vegan]
    contains: []
    description: espresso lengthened with hot water
  filter coffee:
    category: coffee
    aliases: [drip coffee, house coffee]
    price: {small: 1.95, regular: 2.25, large: 2.55}
    options: [size, milk, caffeine, sweetening]
    tags: [mild, vegan]
    contains: []
    description: our house blend, brewed slowly through paper
  latte:
    category: coffee
    price: {small: 3.15, regular: 3.50, large: 3.85}
    options: *milky
    defaults: *semi
    tags: [mild, milky]
    contains: []
    description: espresso with a lot of steamed milk
  cappuccino:
    category: coffee
    price: {small: 3.15, regular: 3.50, large: 3.85}
    options: *milky
    defaults: *semi
    tags: [frothy]
    contains: []
    description: espresso under a thick cap of foam
  flat white:
    category: coffee
    price: {small: 3.35}
    options: *milky
    defaults: *semi
    tags: [strong, smooth]
    contains: []
    description: a double espresso with velvety milk
  mocha:
    category: coffee
    price: {small: 3.55, regular: 3.90, large: 4.25}
    options: [size, milk, caffeine, shots, temperature, syrup, sweetening, topping]
    defaults: *semi
    tags: [sweet, chocolatey]
    contains: [soya]
    description: espresso, chocolate and steamed milk
  cold brew:
    category: coffee
    price: {regular: 3.40, large: 3.80}
    options: [size, milk, syrup, sweetening]
    tags: [cold, strong, refreshing, vegan]
    contains: []
    description: coffee steeped overnight and poured over ice
  English breakfast tea:
    category: tea
    aliases: [english breakfast, breakfast tea, ordinary tea]
    price: {small: 2.05, large: 2.50}
    options: [size, milk, caffeine, sweetening]
    tags: [vegan]
    contains: []
  earl grey:
    category: tea
    price: {small: 2.15, large: 2.60}
    options: [size, milk, sweetening]
    tags: [fragrant, vegan]
    contains: []
    description: black tea scented with bergamot
  green tea:
    category: tea
    aliases: [sencha]
    price: {small: 2.15, large: 2.60}
    options: [size, sweetening]
    tags: [light, vegan]
    contains: []
  chamomile tea:
    category: tea
    aliases: [camomile]
    price: {small: 2.15, large: 2.60}
    options: [size, sweetening]
    tags: [herbal, calming, caffeine free, vegan]
    contains: []
  rooibos:
    category: tea
    aliases: [redbush]
    price: {small: 2.15, large: 2.60}
    options: [size, milk, sweetening]
    tags: [herbal, caffeine free, vegan]
    contains: []
    description: a mellow red infusion from South Africa
  chai latte:
    category: tea
    price: {small: 3.30, regular: 3.65, large: 4.00}
    options: [size, milk, shots, temperature, syrup, sweetening]
    defaults: *semi
    tags: [spicy, sweet]
    contains: []
    description: black tea, cinnamon and cardamom with steamed milk
  matcha latte:
    category: tea
    price: {small: 3.60, regular: 3.95, large: 4.30}
    options: [size, milk, temperature, syrup, sweetening]
    defaults: *semi
    tags: [earthy, milky]
    contains: []
    description: powdered green tea whisked with milk
  London fog:
    category: tea
    price: {small: 3.25, regular: 3.60, large: 3.95}
    options: [size, milk, syrup, sweetening]
    defaults: *semi
    tags: [fragrant, milky]
    contains: []
    recommended: true
    description: strong bergamot tea with steamed milk
  hot chocolate:
    category: other hot drinks
    aliases: [hot cocoa, cocoa]
    price: {small: 3.00, regular: 3.35, large: 3.70}
    options: [size, milk, syrup, topping]
    defaults: *semi
    tags: [sweet, chocolatey, caffeine free, for children]
    contains: [soya]
  babyccino:
    category: other hot drinks
    price: 0.90
    options: [milk, topping]
    defaults: *semi
    tags: [caffeine free, for children]
    contains: []
    description: a tiny cup of warm frothed milk
  apple juice:
    category: cold drinks
    price: 2.30
    tags: [cold, fruity, refreshing, caffeine free, vegan, for children]
    contains: []
  cloudy lemonade:
    category: cold drinks
    aliases: [lemonade]
    price: 2.65
    tags: [cold, fruity, refreshing, caffeine free, vegan]
    contains: []
  peach iced tea:
    category: cold drinks
    aliases: [iced tea]
    price: 2.85
    tags: [cold, fruity, refreshing, vegan]
    contains: []
  ginger beer:
    category: cold drinks
    price: 2.75
    tags: [cold, fizzy, spicy, caffeine free, vegan]
    contains: []
  Fellbeck Still 500ml:
    say: still water
    aliases: [water, bottled water]
    category: cold drinks
    sku: FB-500
    price: 1.40
    tags: [cold, refreshing, caffeine free, vegan]
    contains: []

snacks:
  croissant: {category: bakery, price: 2.25, options: [warming, spread], tags: [vegetarian], contains: [gluten, milk, egg]}
  pain au chocolat: {category: bakery, aliases: [chocolate croissant], price: 2.55, options: [warming], tags: [sweet, chocolatey, vegetarian], contains: [gluten, milk, egg, soya]}
  fruit scone: {category: bakery, price: 2.60, options: [warming, spread], tags: [sweet, vegetarian], contains: [gluten, milk, egg], recommended: true}
  cheese scone: {category: bakery, price: 2.70, options: [warming, spread], tags: [savoury, vegetarian], contains: [gluten, milk, mustard]}
  teacake: {category: bakery, price: 2.10, options: [warming, spread], tags: [sweet, vegetarian], contains: [gluten, milk], description: a soft bun with currants}
  blueberry muffin: {category: bakery, price: 2.75, options: [warming], tags: [sweet, fruity, vegetarian], contains: [gluten, milk, egg]}
  lemon drizzle cake: {category: cakes, aliases: [lemon drizzle], price: 3.20, tags: [sweet, gluten free, vegetarian], contains: [milk, egg, nuts], recommended: true}
  Bookworm Brownie: {category: cakes, say: brownie, price: 2.95, options: [warming], tags: [sweet, chocolatey, vegetarian], contains: [gluten, milk, egg, nuts]}
  shortbread: {category: cakes, price: 1.60, tags: [sweet, vegetarian], contains: [gluten, milk]}
  oatmeal raisin cookie: {category: cakes, aliases: [cookie], price: 1.85, tags: [sweet, vegan], contains: [gluten]}
  coffee and walnut cake: {category: cakes, price: 3.45, tags: [sweet, vegetarian], contains: [gluten, milk, egg, nuts]}
  Bakewell tart: {category: cakes, price: 2.90, tags: [sweet]}  # bought in; its contents are not known
  cheese toastie: {category: lunch, aliases: [grilled cheese], price: 4.80, tags: [savoury, warm, filling, vegetarian], contains: [gluten, milk]}
  egg and cress sandwich: {category: lunch, price: 3.95, tags: [savoury, vegetarian], contains: [gluten, egg, mustard]}
  hummus wrap: {category: lunch, price: 4.60, options: [warming], tags: [savoury, filling, vegan], contains: [gluten, sesame]}
  sausage roll: {category: lunch, price: 3.10, options: [warming], tags: [savoury], contains: [gluten, egg, meat]}
  tomato soup: {category: lunch, price: 4.25, tags: [savoury, warm, filling, vegan, gluten free], contains: [celery]}
  crisps: {category: lunch, aliases: [potato chips], price: 1.15, tags: [savoury, salty, vegan, gluten free], contains: []}
