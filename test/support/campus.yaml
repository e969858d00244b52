version: 2
currency: GBP
categories: {coffee: [], tea: [], food: [lunch]}
options:
  service:
    whole_order: true
    required: true
    question: Staying or going?
    values: {eat in: [for here], take away: [to go]}
    prices: {eat in: 0.30}
  size: {required: true, values: [small, medium, large]}
  milk:
    values: [whole milk, oat milk, soy milk]
    prices: {oat milk: 0.45}
  shots: {counted: true, max: 3, values: [extra shot], prices: {extra shot: 0.55}}
  syrup: {many: true, counted: pump, max: 4, values: [vanilla, caramel], prices: {vanilla: 0.15}}
  sweetening: {counted: true, max: 5, values: [sugar]}
  topping: {many: true, values: [whipped cream], prices: {whipped cream: 0.40}}
drinks:
  latte:
    category: coffee
    price: {small: 3.00, medium: 3.30, large: 3.70}
    options: &milky [size, milk, shots, syrup, sweetening, topping]
    defaults: &whole {milk: whole milk}
  mocha: {category: coffee, price: {small: 3.40, large: 4.10}, options: *milky, defaults: *whole}
  cortado: {category: coffee, price: {small: 2.90}, options: *milky, defaults: *whole}
  americano: {category: coffee, price: {small: 2.40, large: 2.80}, options: *milky}
  tea: {category: tea, price: 2.00, options: [milk, sweetening]}
  Fellside Still 500ml: {say: bottle of water, sku: FS-500, price: 1.25}
snacks:
  brownie: {category: food, price: 2.70}
  porridge: {category: food, price: 2.50, hours: "07:00-11:00"}
