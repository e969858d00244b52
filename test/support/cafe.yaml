version: 1
currency: £
options:
  size: {required: true, values: [small, medium, large], prices: {large: 0.50}}
  milk:
    default: whole milk
    values: {whole milk: [], oat milk: [oat], soy milk: [soy], almond milk: [almond], rice milk: []}
    sold_out: [rice milk]
  caffeine: {default: regular caffeine, values: [regular caffeine, decaf]}
  shots: {default: standard shots, values: [standard shots, extra shot]}
  syrup: {many: true, values: [vanilla, caramel, hazelnut]}
drinks:
  latte: {options: &all [size, milk, caffeine, shots, syrup], price: 3.00}
  iced latte: {options: *all, price: 3.40}
  cappuccino: {options: *all, price: 3.10}
  espresso: {options: *all, price: 2.20}
  mocha: {options: *all, price: 3.60, description: coffee with chocolate}
  flat white: {options: *all, price: 3.30}
  tea: {options: [size, milk], price: 2.00}
  hot chocolate: {options: [size, milk], price: 3.00}
snacks:
  croissant: {price: 2.00}
  blueberry muffin: {price: 2.50}
  bran muffin: {price: 2.50}
  brownie: {price: 2.70}
  lemon cake: {price: 3.00, sold_out: true}
  carrot cake: {price: 3.00}
