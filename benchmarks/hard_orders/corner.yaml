# A British corner café.
version: 1
options:
  size: {required: true, values: {small: [], regular: [medium], large: [big]}}
  milk:
    default: semi-skimmed milk
    values:
      semi-skimmed milk: [semi-skimmed, semi]
      whole milk: [full fat]
      skimmed milk: [skimmed, skinny]
      oat milk: [oat]
      soya milk: [soya, soy]
      coconut milk: [coconut]
      no milk: [black]
  caffeine: {default: caffeinated, values: {caffeinated: [], decaf: [decaffeinated]}}
  shots: {default: standard shots, values: {standard shots: [], extra shot: [extra espresso]}}
  syrup: {many: true, values: [vanilla, caramel, hazelnut, gingerbread]}
  toppings: {many: true, values: {whipped cream: [cream], marshmallows: []}}
  sauce: {default: no sauce, values: {no sauce: [], ketchup: [red sauce], brown sauce: [HP]}}
drinks:
  espresso: {options: [caffeine, shots], price: 2.20}
  americano: {options: &coffee [size, milk, caffeine, shots, syrup], price: 2.80}
  latte: {options: *coffee, price: 3.30}
  cappuccino: {options: *coffee, price: 3.30}
  flat white: {options: [milk, caffeine, shots, syrup], price: 3.40}
  mocha: {options: [size, milk, caffeine, shots, syrup, toppings], price: 3.60}
  chai latte: {aliases: [chai], options: [size, milk, shots, syrup], price: 3.50}
  hot chocolate: {aliases: [hot choc], options: [size, milk, shots, syrup, toppings], price: 3.20}
  english breakfast tea: {aliases: [tea, breakfast tea], options: [size, milk, caffeine], price: 2.10}
  earl grey: {aliases: [earl grey tea], options: [size, milk], price: 2.30}
  peppermint tea: {aliases: [mint tea], options: [size], price: 2.30}
  orange juice: {price: 2.50}
snacks:
  croissant: {price: 2.20}
  pain au chocolat: {price: 2.50, sold_out: true}
  bacon roll: {aliases: [bacon butty, bacon bap], options: [sauce], price: 4.00}
  sausage roll: {options: [sauce], price: 2.90}
  cheese toastie: {aliases: [toastie], price: 4.50}
  fruit scone: {aliases: [scone], price: 2.60}
  flapjack: {price: 2.30}
  caramel shortbread: {aliases: [millionaire's shortbread], price: 2.70}
  carrot cake: {price: 3.40}
  gingerbread man: {price: 1.60}
