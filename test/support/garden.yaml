version: 2
currency: GBP
options:
  size: {required: true, values: {20 oz: [], 12 oz: [], 16 oz: []}}
  milk: {values: {whole milk: [white], oat milk: []}}
  syrup: {many: true, counted: pump, values: [vanilla syrup, mocha syrup]}
  sweetening: {many: true, counted: true, values: [sugar, stevia]}
  spread: {values: [clotted cream, butter]}
  bread: {required: true, values: [white bread, granary bread, rye bread]}
drinks:
  latte:
    price: {12 oz: 3.10, 16 oz: 3.50, 20 oz: 4}
    options: &coffee [size, milk, syrup, sweetening]
  cappuccino: {price: {12 oz: 3.50, 16 oz: 3.80, 20 oz: 4.25}, options: *coffee}
  mocha: {price: {12 oz: 3.60, 16 oz: 3.90}, options: *coffee}
  Yorkshire tea: {price: 2.10, options: [milk, sweetening]}
  seltzer: {price: 1.90}
  still water: {price: 1.50}
  ginger beer: {price: 2.90}
  elderflower pressé: {price: 3.10}
snacks:
  Victoria sponge: {price: 3.60}
  Bakewell tart: {price: 3.20, options: [spread]}
  lemon drizzle cake: {price: 3.40}
  falafel wrap: {price: 5.50}
  broccoli quiche: {price: 5.90}
  ploughman's: {price: 8.50}
  tuna and cucumber sandwich: {price: 4.90, options: [bread]}
