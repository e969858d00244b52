version: 2
currency: GBP
categories:
  coffee: []
  tea: [infusions]
  soft drinks: [cold drinks]
  bakes: [cakes, pastries]
  kitchen: [lunch]
options:
  size: {required: true, values: [small, large]}
  milk:
    values: {whole milk: [], oat milk: [oat], soya milk: []}
    prices: {oat milk: 0.35}
    contains: {whole milk: [milk], oat milk: [gluten], soya milk: [soya]}
  caffeine: {values: [decaf]}
  syrup: {many: true, values: [vanilla, hazelnut], contains: {hazelnut: [hazelnuts]}}
  sweetening: {many: true, values: [sugar, honey]}
drinks:
  latte:
    category: coffee
    price: {small: 3.10, large: 3.80}
    options: &milky [size, milk, caffeine, syrup, sweetening]
    defaults: &whole {milk: whole milk}
    tags: [mild, creamy]
    contains: []
    description: a long coffee with steamed milk
  cortado:
    category: coffee
    price: 2.95
    options: [milk, caffeine]
    defaults: *whole
    tags: [strong]
    contains: []
    recommended: true
    description: half espresso and half warm milk
  americano: {category: coffee, price: {small: 2.50, large: 2.90}, options: *milky, tags: [strong, vegan], contains: []}
  rooibos: {category: tea, price: 2.20, options: [milk, sweetening], tags: [Caffeine-free, vegan], contains: []}
  assam: {category: tea, price: 2.10, options: [milk, sweetening], tags: [strong, vegan, caffeinated], contains: []}
  hot chocolate: {category: coffee, price: 3.30, options: [milk], defaults: *whole, tags: [sweet, kids], contains: [soy]}
  apple juice: {category: soft drinks, price: 2.40, tags: [fruity, kids, vegan, no caffeine], contains: []}
  lemonade: {category: soft drinks, price: 2.60, tags: [refreshing, vegan], contains: [], sold_out: true}
snacks:
  scone: {category: bakes, price: 2.30, tags: [vegetarian], contains: [wheat, butter, eggs]}
  walnut loaf: {category: bakes, price: 2.75, tags: [sweet, vegan], contains: [gluten, walnuts], recommended: true}
  macaroon: {category: bakes, price: 1.70, tags: [sweet, gluten free], contains: [egg]}
  plum tart: {category: bakes, price: 3.60, tags: [sweet, fruity]}
  lentil soup: {category: kitchen, price: 4.80, tags: [savoury, filling, vegan], contains: [celery]}
  bacon bap: {category: kitchen, price: 4.20, tags: [savoury, filling], contains: [gluten, bacon]}
