# A menu with every key of format 2.
version: 2
currency: EUR
categories:
  hot drinks: [something hot]
  cakes: []
options:
  service:
    whole_order: true
    required: true
    question: Staying or going?
    values: {staying: [for here], going: []}
    prices: {going: 0.15}
  size: {required: true, values: [small, medium, large], prices: {large: 0.70}}
  milk:
    values: {whole milk: [], oat milk: [oat]}
    prices: {oat milk: 0.45}
    contains: {whole milk: [milk], oat milk: [Gluten]}
  temperature: {default: hot, values: [hot, iced]}
  syrup:
    many: true
    counted: pump
    max: 4
    values: [vanilla, walnut]
    prices: {vanilla: 0.25, walnut: 0.30}
    contains: {walnut: nuts}
drinks:
  latte:
    category: hot drinks
    price: {small: 3.10, large: 3.95}
    options: [size, milk, temperature, syrup]
    defaults: {milk: whole milk}
    tags: [Mild]
    contains: []
    recommended: true
  cortado: {price: {small: 2.80}, options: [milk, service]}
  tea: {price: 2.00, options: [size, milk], contains: [], aliases: [cuppa]}
snacks:
  Torte No 5:
    say: almond cake
    sku: 0042
    category: cakes
    price: 4.50
    picture: pictures/torte.png
    hours: 07:00-11:30
    contains: [nuts, egg]
  toastie: {price: 5.00, hours: [12:00-14:00, 22:00-02:00]}
