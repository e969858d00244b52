# An American coffee house with 200 items, many of whose names overlap.
version: 1
options:
  size:
    required: true
    values: {small: [12 ounce], medium: [16 ounce], large: [20 ounce], extra large: [XL, 24 ounce]}
  milk:
    default: two percent milk
    values:
      two percent milk: [two percent, 2%]
      whole milk: []
      nonfat milk: [nonfat, skim]
      oat milk: [oat]
      almond milk: [almond]
      soy milk: [soy]
      coconut milk: []
  splash:
    default: black
    values: {black: [], half and half: [cream], oat creamer: []}
  caffeine: {default: full caffeine, values: {full caffeine: [], half caf: [], decaf: []}}
  shots: {default: standard shots, values: {standard shots: [], extra shot: [add shot], two extra shots: []}}
  syrup: {many: true, values: [vanilla, caramel, hazelnut, peppermint, raspberry, toffee nut]}
  toppings:
    many: true
    values: {whipped cream: [whip], cold foam: [], caramel drizzle: [], chocolate drizzle: [], cinnamon: []}
  ice: {default: regular ice, values: {regular ice: [], light ice: [easy ice], no ice: [], extra ice: []}}
  add-ins: {many: true, values: {protein powder: [protein], spinach: [], flax seeds: [flax]}}
  toasting: {default: untoasted, values: [untoasted, toasted]}
  spread: {default: no spread, values: {no spread: [], cream cheese: [schmear], butter: [], peanut butter: [], jelly: [jam]}}
  warming: {default: unheated, values: {unheated: [], warmed: [heated]}}
drinks:
  espresso: {options: &short [caffeine, syrup], price: 2.75}
  double espresso: {aliases: [doppio], options: *short, price: 3.25}
  ristretto: {options: *short, price: 2.75}
  espresso con panna: {options: *short, price: 3.45}
  cuban espresso: {aliases: [cafecito], options: *short, price: 3.25}
  affogato: {options: *short, price: 5.25}
  espresso macchiato: {options: [milk, caffeine, syrup], price: 3.35}
  cortado: {options: [milk, caffeine, syrup], price: 3.95}
  house coffee: {aliases: [coffee, drip coffee], options: &brewed [size, splash, caffeine, shots, syrup], price: 2.65}
  dark roast coffee: {aliases: [dark roast], options: *brewed, price: 2.75}
  light roast coffee: {aliases: [light roast], options: *brewed, price: 2.75}
  french press coffee: {aliases: [french press], options: *brewed, price: 4.25}
  pour over: {options: *brewed, price: 4.50}
  red eye: {options: *brewed, price: 3.75}
  black eye: {options: *brewed, price: 4.45}
  americano: {options: *brewed, price: 3.45}
  cafe au lait: {options: &hot [size, milk, caffeine, shots, syrup, toppings], price: 3.65}
  latte: {aliases: [caffe latte], options: *hot, price: 4.45}
  cappuccino: {options: *hot, price: 4.45}
  flat white: {options: *hot, price: 4.65}
  breve: {options: [size, caffeine, shots, syrup, toppings], price: 4.95}
  mocha: {options: *hot, price: 4.95}
  white chocolate mocha: {aliases: [white mocha], options: *hot, price: 5.25}
  dark chocolate mocha: {aliases: [dark mocha], options: *hot, price: 5.25}
  peppermint mocha: {options: *hot, price: 5.45}
  salted caramel mocha: {options: *hot, price: 5.45}
  mexican mocha: {options: *hot, price: 5.35}
  caramel macchiato: {options: *hot, price: 5.15}
  latte macchiato: {options: *hot, price: 4.65}
  vanilla latte: {options: *hot, price: 4.95}
  honey lavender latte: {aliases: [lavender latte], options: *hot, price: 5.45}
  pumpkin spice latte: {aliases: [PSL], options: *hot, price: 5.65}
  maple pecan latte: {options: *hot, price: 5.45}
  cinnamon dolce latte: {options: *hot, price: 5.35}
  gingerbread latte: {options: *hot, price: 5.45}
  eggnog latte: {options: *hot, price: 5.65, sold_out: true}
  iced coffee: {options: &chilled [size, splash, caffeine, shots, syrup, toppings, ice], price: 3.45}
  iced americano: {options: *chilled, price: 3.75}
  iced latte: {options: &iced [size, milk, caffeine, shots, syrup, toppings, ice], price: 4.75}
  iced vanilla latte: {options: *iced, price: 5.25}
  iced mocha: {options: *iced, price: 5.25}
  iced white chocolate mocha: {aliases: [iced white mocha], options: *iced, price: 5.55}
  iced caramel macchiato: {options: *iced, price: 5.45}
  iced pumpkin spice latte: {aliases: [iced PSL], options: *iced, price: 5.95}
  iced shaken espresso: {options: *iced, price: 4.45}
  brown sugar shaken espresso: {options: *iced, price: 5.45}
  vietnamese iced coffee: {aliases: [vietnamese coffee], options: [size, shots, ice], price: 4.95}
  espresso tonic: {options: [size, caffeine, shots, ice], price: 4.95}
  cold brew: {options: &cold [size, splash, shots, syrup, toppings, ice], price: 4.25}
  nitro cold brew: {aliases: [nitro], options: [size, splash, syrup, toppings], price: 4.95}
  vanilla cream cold brew: {options: *cold, price: 5.15}
  salted caramel cold brew: {options: *cold, price: 5.25}
  pumpkin cream cold brew: {options: *cold, price: 5.45}
  cold brew float: {options: [size, toppings], price: 6.25}
  coffee frappe: {options: *hot, price: 5.25}
  mocha frappe: {options: *hot, price: 5.55}
  caramel frappe: {options: *hot, price: 5.55}
  java chip frappe: {aliases: [java chip], options: *hot, price: 5.75}
  white chocolate frappe: {options: *hot, price: 5.75}
  vanilla bean frappe: {options: &milky [size, milk, shots, syrup, toppings], price: 5.25}
  cookies and cream frappe: {options: *milky, price: 5.75}
  matcha frappe: {options: *milky, price: 5.75}
  strawberry cream frappe: {options: *milky, price: 5.55}
  peanut butter frappe: {options: *milky, price: 5.75}
  chai latte: {aliases: [chai], options: *milky, price: 4.65}
  iced chai latte: {aliases: [iced chai], options: &icedmilky [size, milk, shots, syrup, toppings, ice], price: 4.95}
  dirty chai: {options: *hot, price: 5.45}
  iced dirty chai: {options: *iced, price: 5.75}
  matcha latte: {aliases: [matcha], options: *milky, price: 4.95}
  iced matcha latte: {aliases: [iced matcha], options: *icedmilky, price: 5.25}
  strawberry matcha latte: {aliases: [strawberry matcha], options: *icedmilky, price: 5.95}
  london fog: {options: *milky, price: 4.65}
  turmeric latte: {aliases: [golden milk], options: *milky, price: 4.95}
  english breakfast tea: {aliases: [english breakfast], options: [size, splash], price: 2.95}
  earl grey tea: {aliases: [earl grey], options: [size, splash], price: 2.95}
  green tea: {options: [size], price: 2.95}
  jasmine green tea: {aliases: [jasmine tea], options: [size], price: 3.15}
  peppermint tea: {aliases: [mint tea], options: [size], price: 2.95}
  chamomile tea: {aliases: [chamomile], options: [size], price: 2.95}
  hibiscus tea: {options: [size], price: 2.95}
  lemon ginger tea: {options: [size], price: 2.95}
  rooibos tea: {aliases: [rooibos], options: [size], price: 2.95}
  oolong tea: {aliases: [oolong], options: [size], price: 3.15}
  iced black tea: {aliases: [iced tea], options: &cooler [size, syrup, ice], price: 3.15}
  iced green tea: {options: *cooler, price: 3.15}
  iced peach tea: {options: *cooler, price: 3.55}
  iced peach green tea: {options: *cooler, price: 3.65}
  iced hibiscus tea: {options: *cooler, price: 3.35}
  sweet tea: {options: *cooler, price: 3.15}
  arnold palmer: {options: *cooler, price: 3.65}
  lemonade: {options: *cooler, price: 3.25}
  strawberry lemonade: {options: *cooler, price: 3.85}
  lavender lemonade: {options: *cooler, price: 3.95}
  green tea lemonade: {options: *cooler, price: 3.85}
  frozen lemonade: {options: [size, syrup], price: 4.45}
  hot chocolate: {aliases: [hot cocoa, cocoa], options: *milky, price: 3.85}
  white hot chocolate: {options: *milky, price: 4.15}
  peppermint hot chocolate: {options: *milky, price: 4.35}
  mexican hot chocolate: {options: *milky, price: 4.35}
  frozen hot chocolate: {options: *milky, price: 5.15}
  steamer: {aliases: [steamed milk], options: [size, milk, syrup, toppings], price: 3.25}
  hot apple cider: {aliases: [apple cider, cider], options: [size, toppings], price: 3.75}
  caramel apple cider: {options: [size, toppings], price: 4.25}
  strawberry banana smoothie: {options: &smoothie [size, add-ins], price: 6.25}
  mango smoothie: {options: *smoothie, price: 6.25}
  mango pineapple smoothie: {options: *smoothie, price: 6.45}
  mixed berry smoothie: {aliases: [berry smoothie], options: *smoothie, price: 6.45}
  green smoothie: {options: *smoothie, price: 6.75}
  peanut butter banana smoothie: {options: *smoothie, price: 6.75}
  vanilla milkshake: {aliases: [vanilla shake], options: &shake [size, shots, toppings], price: 5.75}
  chocolate milkshake: {aliases: [chocolate shake], options: *shake, price: 5.75}
  strawberry milkshake: {aliases: [strawberry shake], options: *shake, price: 5.75}
  orange juice: {aliases: [OJ], price: 3.45}
  apple juice: {price: 2.95}
  cranberry juice: {price: 2.95}
  chocolate milk: {price: 2.65}
  bottled water: {aliases: [water], price: 1.95}
  sparkling water: {aliases: [seltzer], price: 2.45}
  coconut water: {price: 3.45}
  root beer: {price: 2.75}
snacks:
  plain bagel: {options: &bread [toasting, spread], price: 2.45}
  everything bagel: {options: *bread, price: 2.65}
  sesame bagel: {options: *bread, price: 2.65}
  cinnamon raisin bagel: {options: *bread, price: 2.65}
  blueberry bagel: {options: *bread, price: 2.65}
  asiago bagel: {options: *bread, price: 2.95}
  onion bagel: {options: *bread, price: 2.65}
  english muffin: {options: *bread, price: 2.25}
  butter croissant: {aliases: [croissant], options: &bake [warming], price: 3.45}
  almond croissant: {options: *bake, price: 4.15}
  chocolate croissant: {options: *bake, price: 3.95}
  ham and cheese croissant: {options: *bake, price: 5.25}
  blueberry muffin: {options: *bake, price: 3.25}
  banana nut muffin: {options: *bake, price: 3.25}
  chocolate chip muffin: {options: *bake, price: 3.25}
  double chocolate muffin: {options: *bake, price: 3.45}
  lemon poppy seed muffin: {options: *bake, price: 3.25}
  bran muffin: {options: *bake, price: 2.95}
  pumpkin muffin: {options: *bake, price: 3.45}
  corn muffin: {options: *bake, price: 2.95}
  blueberry scone: {options: *bake, price: 3.45}
  cranberry orange scone: {options: *bake, price: 3.45}
  vanilla bean scone: {options: *bake, price: 3.25}
  maple pecan scone: {options: *bake, price: 3.65}
  cheddar chive scone: {options: *bake, price: 3.65}
  banana bread: {options: *bake, price: 3.55}
  pumpkin bread: {options: *bake, price: 3.55}
  zucchini bread: {options: *bake, price: 3.55}
  iced lemon loaf: {aliases: [lemon loaf], price: 3.75}
  coffee cake: {options: *bake, price: 3.85}
  cinnamon roll: {aliases: [cinnamon bun], options: *bake, price: 4.25}
  pecan sticky bun: {aliases: [sticky bun], options: *bake, price: 4.45}
  cheese danish: {options: *bake, price: 3.65}
  cherry danish: {options: *bake, price: 3.65}
  raspberry danish: {options: *bake, price: 3.65}
  apple turnover: {options: *bake, price: 3.75}
  bear claw: {options: *bake, price: 3.85}
  glazed donut: {price: 1.85}
  chocolate glazed donut: {aliases: [chocolate donut], price: 2.05}
  jelly donut: {price: 2.15}
  boston cream donut: {aliases: [boston cream], price: 2.35}
  apple cider donut: {price: 2.15}
  maple bacon donut: {price: 2.95, sold_out: true}
  apple fritter: {price: 2.95}
  chocolate chip cookie: {options: *bake, price: 2.65}
  double chocolate cookie: {options: *bake, price: 2.75}
  white chocolate macadamia cookie: {aliases: [macadamia cookie], options: *bake, price: 2.85}
  oatmeal raisin cookie: {aliases: [oatmeal cookie], options: *bake, price: 2.65}
  peanut butter cookie: {options: *bake, price: 2.65}
  sugar cookie: {price: 2.35}
  black and white cookie: {price: 3.15}
  snickerdoodle: {options: *bake, price: 2.55}
  almond biscotti: {aliases: [biscotti], price: 2.25}
  fudge brownie: {aliases: [brownie], options: *bake, price: 3.45}
  espresso brownie: {options: *bake, price: 3.75}
  salted caramel brownie: {options: *bake, price: 3.75}
  blondie: {options: *bake, price: 3.35}
  lemon bar: {price: 3.25}
  granola bar: {price: 2.45}
  birthday cake pop: {price: 2.75}
  chocolate cake pop: {price: 2.75}
  red velvet cupcake: {price: 3.95}
  vanilla cupcake: {price: 3.65}
  carrot cake: {price: 4.95}
  new york cheesecake: {aliases: [cheesecake], price: 5.45}
  apple pie: {options: *bake, price: 4.75}
  key lime pie: {price: 4.95}
  bacon egg and cheese sandwich: {aliases: [bacon egg and cheese, BEC], price: 6.25}
  sausage egg and cheese sandwich: {aliases: [sausage egg and cheese], price: 6.25}
  egg and cheese sandwich: {aliases: [egg and cheese], price: 5.25}
  grilled cheese: {price: 5.95}
  turkey pesto panini: {aliases: [turkey panini], price: 7.95}
  caprese panini: {price: 7.45}
  spinach feta wrap: {price: 5.95}
  breakfast burrito: {aliases: [burrito], price: 6.95}
  avocado toast: {price: 6.75}
  oatmeal: {price: 3.95}
  yogurt parfait: {aliases: [parfait], price: 4.75}
  fruit cup: {price: 3.95}
  banana: {price: 1.25}
