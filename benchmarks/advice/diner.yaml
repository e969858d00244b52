version: 2
currency: USD
categories:
  espresso bar: [coffee]
  teas: []
  coolers: [cold drinks]
  bakery: [baked goods, pastries]
  breakfast: []
  sandwiches: [lunch]
options:
  cup: {required: true, values: [short, tall]}
  milk:
    values: {2% milk: [], almond milk: [], coconut milk: []}
    contains: {2% milk: [dairy], almond milk: [tree nuts], coconut milk: []}
  topping: {many: true, values: [whipped cream, cinnamon], contains: {whipped cream: [dairy]}}
drinks:
  house drip: {category: espresso bar, price: {short: 2.25, tall: 2.75}, options: [cup, milk], tags: [bold, plant-based, caffeine], contains: []}
  cappuccino:
    category: espresso bar
    price: {short: 3.95, tall: 4.60}
    options: [cup, milk, topping]
    defaults: {milk: 2% milk}
    tags: [foamy]
    contains: []
    description: espresso under a cap of foam
  maple mocha:
    category: espresso bar
    price: 5.25
    options: [milk, topping]
    defaults: {milk: 2% milk}
    tags: [sweet, rich]
    contains: [soy]
    recommended: true
    description: espresso with cocoa and maple syrup
  chamomile: {category: teas, price: 2.50, tags: [caffeine free, soothing, plant-based], contains: []}
  sencha: {category: teas, price: 2.95, tags: [light, plant-based], contains: []}
  berry smoothie: {category: coolers, price: 5.50, tags: [fruity, kid-friendly, caffeine free], contains: [dairy]}
  limeade: {category: coolers, price: 3.25, tags: [refreshing, tangy, plant-based, caffeine free], contains: []}
snacks:
  pecan danish: {category: bakery, price: 3.75, tags: [sweet, vegetarian], contains: [wheat, dairy, eggs, pecans]}
  corn muffin: {category: bakery, price: 2.85, tags: [GF, vegetarian, kid-friendly], contains: [eggs, dairy]}
  apple fritter: {category: bakery, price: 3.10, tags: [sweet]}
  oatmeal: {category: breakfast, price: 4.25, tags: [healthy, plant-based, hearty], contains: [gluten]}
  egg biscuit: {category: breakfast, price: 4.95, tags: [savory], contains: [wheat, eggs, dairy], sold_out: true}
  tuna melt: {category: sandwiches, price: 8.50, tags: [savory, hearty], contains: [fish, wheat, dairy], recommended: true}
  hummus pita: {category: sandwiches, price: 7.25, tags: [savory, healthy, plant-based], contains: [sesame, wheat]}
