# A bubble tea and juice bar. Teas need a cup and a sweetness; juices and slushes only a cup.
version: 1
options:
  cup: {required: true, values: {mini: [small], standard: [medium], jumbo: [large]}}
  sweetness:
    required: true
    values:
      unsweetened: [no sugar, zero sugar, 0%]
      quarter sweet: [quarter sugar, 25%]
      half sweet: [half sugar, 50%]
      full sweet: [full sugar, 100%]
  ice:
    default: normal ice
    values: {normal ice: [], less ice: [light ice], no ice: [], extra ice: [], served hot: [hot]}
  milk: {default: dairy milk, values: {dairy milk: [], oat milk: [oat], soy milk: [soy]}}
  toppings:
    many: true
    values:
      tapioca pearls: [pearls, boba, tapioca]
      grass jelly: []
      lychee jelly: []
      egg pudding: [pudding]
      red bean: []
      aloe vera: [aloe]
      cheese foam: []
      mango poppers: [poppers]
  boosters: {many: true, values: {ginger: [], turmeric: [], chia seeds: [chia]}}
drinks:
  classic milk tea: {aliases: [original milk tea], options: &milky [cup, sweetness, ice, milk, toppings], price: 4.50}
  taro milk tea: {aliases: [taro], options: *milky, price: 4.90}
  thai milk tea: {aliases: [thai tea], options: *milky, price: 4.90}
  jasmine milk tea: {options: *milky, price: 4.70}
  hojicha milk tea: {aliases: [hojicha], options: *milky, price: 5.10}
  brown sugar milk: {aliases: [tiger milk], options: *milky, price: 5.40}
  matcha latte: {aliases: [matcha], options: *milky, price: 5.30}
  wintermelon tea: {aliases: [wintermelon], options: &clear [cup, sweetness, ice, toppings], price: 4.20}
  jasmine green tea: {options: *clear, price: 3.90}
  peach oolong: {aliases: [peach tea], options: *clear, price: 4.60}
  lychee black tea: {aliases: [lychee tea], options: *clear, price: 4.60}
  passion fruit green tea: {aliases: [passion fruit tea], options: *clear, price: 4.70}
  mango green tea: {options: *clear, price: 4.70}
  honey lemon tea: {aliases: [honey lemon], options: *clear, price: 4.40}
  mango slush: {options: [cup, toppings], price: 5.50}
  strawberry slush: {options: [cup, toppings], price: 5.50, sold_out: true}
  orange juice: {aliases: [OJ], options: &juice [cup, ice, boosters], price: 4.80}
  watermelon juice: {options: *juice, price: 4.80}
  carrot juice: {options: *juice, price: 4.60}
  apple juice: {options: *juice, price: 4.60}
  ginger shot: {price: 2.50}
snacks:
  egg waffle: {aliases: [bubble waffle, waffle], price: 5.00}
  red bean bun: {price: 2.40}
  mochi: {price: 1.80}
  egg tart: {price: 2.20}
  popcorn chicken: {price: 5.80}
