# What the café sells. After an edit, run `barista menu check FILE`.
version: 2
currency: GBP

# In the tablet's order, each with the other words that customers use for it.
categories:
  coffee: [coffees]
  tea: [teas]
  chocolate drinks: []
  pastries: [pastry]
  cakes: [sweet treats]
  savouries: [savoury snacks]

# The choices that items offer. Each value lists the other words that customers use for it.
options:
  size:
    required: true  # the robot asks, if the customer has not said
    values:
      small: [short]
      medium: [regular]
      large: [big]
    prices: {medium: 0.30, large: 0.60}  # added to the item's price
  milk:  # no default here: the milky drinks have their own, and a tea comes with none
    values:
      whole milk: [whole, full fat, full fat milk, regular milk, normal milk, dairy milk]
      skimmed milk: [skimmed, skim, skim milk, skinny, non fat, non fat milk]
      oat milk: [oat]
      soy milk: [soy, soya, soya milk]
      almond milk: [almond]
      coconut milk: [coconut]
    prices: {oat milk: 0.40, soy milk: 0.40, almond milk: 0.40, coconut milk: 0.40}
    sold_out: []
  caffeine:
    values:
      decaf: [decaffeinated, caffeine free]
  shots:
    values:
      single shot: [single, one shot]
      extra shot: [double, double shot, two shots]
      triple shot: [triple, three shots]
    prices: {extra shot: 0.50, triple shot: 1.00}
  temperature:
    default: hot  # what the customer gets, if they have not said
    values:
      hot: []
      iced: [cold, over ice, on ice]
  syrup:
    many: true  # several may be chosen
    values:
      vanilla: [vanilla syrup]
      caramel: [caramel syrup]
      hazelnut: [hazelnut syrup]
    prices: {vanilla: 0.40, caramel: 0.40, hazelnut: 0.40}
  sweetening:
    counted: true  # "two sugars"
    max: 5
    values:
      sugar: []
      sweetener: []
      honey: []

# No item here says what it `contains`, or has a dietary tag such as vegan: both depend on your own
# recipes. Until you add them, the robot says that it does not know.
drinks:
  latte:
    category: coffee
    picture: pictures/latte.svg
    aliases: [caffe latte]
    options: &coffee [size, milk, caffeine, shots, temperature, syrup, sweetening]
    defaults: &milky {milk: whole milk}
    price: 3.20
    description: espresso with plenty of steamed milk
    tags: [mild, milky]
  cappuccino:
    category: coffee
    picture: pictures/cappuccino.svg
    options: *coffee
    defaults: *milky
    price: 3.20
    description: espresso with steamed milk and deep foam
    tags: [frothy, milky]
  americano:
    category: coffee
    picture: pictures/americano.svg
    aliases: [long black]
    options: *coffee
    price: 2.70
    description: espresso topped up with hot water
    tags: [strong]
  espresso:
    category: coffee
    picture: pictures/espresso.svg
    options: *coffee
    price: 2.20
    description: a short, strong black coffee
    tags: [strong]
  mocha:
    category: coffee
    picture: pictures/mocha.svg
    aliases: [caffe mocha]
    options: *coffee
    defaults: *milky
    price: 3.50
    description: espresso with chocolate and steamed milk
    tags: [sweet, chocolatey]
    recommended: true
  flat white:
    category: coffee
    picture: pictures/flat-white.svg
    options: *coffee
    defaults: *milky
    price: 3.30
    description: a strong coffee with a thin layer of smooth milk
    tags: [strong, smooth]
    recommended: true
  macchiato:
    category: coffee
    picture: pictures/macchiato.svg
    options: *coffee
    defaults: *milky
    price: 2.60
    description: espresso with a spoonful of foam
    tags: [strong]
  filter coffee:
    category: coffee
    picture: pictures/filter-coffee.svg
    aliases: [drip coffee]
    options: [size, milk, caffeine, temperature, syrup, sweetening]
    price: 2.40
    description: a mild, slowly brewed coffee
    tags: [mild]
  tea:
    category: tea
    picture: pictures/tea.svg
    aliases: [black tea, breakfast tea, english breakfast]
    options: [size, milk, caffeine, temperature, sweetening]
    price: 2.20
    description: a black breakfast blend
  green tea:
    category: tea
    picture: pictures/green-tea.svg
    options: [size, temperature, sweetening]
    price: 2.30
    tags: [light, refreshing]
  chai latte:
    category: tea
    picture: pictures/chai-latte.svg
    aliases: [chai]
    options: [size, milk, temperature, syrup, sweetening]
    defaults: *milky
    price: 3.40
    description: spiced black tea with steamed milk
    tags: [sweet, spicy]
  hot chocolate:
    category: chocolate drinks
    picture: pictures/hot-chocolate.svg
    aliases: [cocoa, hot cocoa]
    options: [size, milk, syrup]
    defaults: *milky
    price: 3.10
    description: melted chocolate with steamed milk
    tags: [sweet, chocolatey]

snacks:
  croissant:
    category: pastries
    picture: pictures/croissant.svg
    price: 2.10
    tags: [flaky]
    sold_out: false
  pain au chocolat:
    category: pastries
    picture: pictures/pain-au-chocolat.svg
    aliases: [chocolate croissant]
    price: 2.40
    tags: [sweet, chocolatey, flaky]
    recommended: true
  blueberry muffin:
    category: cakes
    picture: pictures/blueberry-muffin.svg
    aliases: [muffin]
    price: 2.50
    tags: [sweet, fruity]
  brownie:
    category: cakes
    picture: pictures/brownie.svg
    aliases: [chocolate brownie]
    price: 2.70
    tags: [sweet, chocolatey]
  cookie:
    category: cakes
    picture: pictures/cookie.svg
    aliases: [chocolate chip cookie, biscuit]
    price: 1.80
    tags: [sweet]
  bagel:
    category: savouries
    picture: pictures/bagel.svg
    price: 2.60
    tags: [savoury, filling]
