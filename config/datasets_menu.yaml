# The items of the Barista Datasets (Irfan, Hellou and Belpaeme, "Coffee With a Hint of Data").
# In each list the first half is their standard menu, and the second their out-of-vocabulary one.
version: 1
options:
  size: {required: true, values: [small, medium, large, short, tall, grande]}
drinks:
  americano: {options: [size]}
  black tea: {options: [size]}
  breakfast tea: {options: [size]}
  cappuccino: {options: [size]}
  caramel macchiato: {options: [size]}
  cordusio: {options: [size]}
  Earl Grey: {options: [size]}
  espresso: {options: [size]}
  espresso con panna: {options: [size]}
  espresso macchiato: {options: [size]}
  flat white: {options: [size]}
  green tea: {options: [size]}
  hot chocolate: {options: [size]}
  iced hot chocolate: {options: [size]}
  latte: {options: [size]}
  mocha: {options: [size]}
  noisette: {options: [size]}
  peppermint hot chocolate: {options: [size]}
  salted caramel hot chocolate: {options: [size]}
  white hot chocolate: {options: [size]}
  bottle of water: {options: [size]}
  chai tea latte: {options: [size]}
  cinnamon latte: {options: [size]}
  iced caramel macchiato: {options: [size]}
  iced cinnamon dolce latte: {options: [size]}
  iced coffee americano: {options: [size]}
  iced coffee mocha: {options: [size]}
  iced cordusio: {options: [size]}
  iced latte macchiato: {options: [size]}
  iced pumpkin spice chai latte: {options: [size]}
  iced pumpkin spice latte: {options: [size]}
  iced salted caramel mocha: {options: [size]}
  lemonade: {options: [size]}
  orange juice: {options: [size]}
  peach iced tea: {options: [size]}
  pumpkin spice latte: {options: [size]}
  raspberry lemonade: {options: [size]}
  salted caramel mocha: {options: [size]}
  soy latte: {options: [size]}
  strawberry lemonade: {options: [size]}
snacks:
  - almond croissant
  - blueberry muffin
  - blueberry oatmeal
  - breakfast tortilla wrap
  - carrot cake
  - chocolate caramel shortbread
  - chocolate chip cookie
  - chocolate chip muffin
  - classic oatmeal
  - croissant
  - double chocolate muffin
  - doughnut
  - everything bagel
  - gingerbread cookie
  - lemon pound cake
  - pain au chocolat
  - pain aux raisins
  - plain bagel
  - slice of banana bread
  - veggie tortilla wrap
  - cheese toastie
  - chicken and pesto panini
  - chocolate brownie
  - cinnamon swirl
  - dark chocolate bar
  - egg sandwich
  - fruit mix
  - granola bar
  - lemon cheesecake
  - milk chocolate bar
  - PBJ sandwich
  - raspberry cheesecake
  - salted caramel brownie
  - strawberry cheesecake
  - tomato and mozzarella panini
  - vegan wrap
  - vegetable sandwich
  - white chocolate cheesecake
  - whole-grain feta sandwich
  - yogurt parfait
