# Coffee orders, for the recordings of Picovoice's speech-to-intent benchmark (Apache-2.0).
# The slot values are that benchmark's. It shows the speech layer on a grammar that is not the game's.
language: en
intents:
  orderDrink:
    data:
      - sentences:
          - "[<opener>] [a|an] <detail*> {coffeeDrink} [with <additions>]"
        metadata:
          expects: [[milkAmount], [sugarAmount]]
priming:
  always: >-
    Sizes: {size}. Roasts: {roast}. Shots: {numberOfShots}. Drinks: {coffeeDrink}.
    Extras: skim milk, whole milk, soy milk, almond milk, cream, brown sugar, sweetener. Brew an order.
expansion_rules:
  opener: (brew|can I get|can I have|I want|get me|give me|I'd like|make me|may I have)
  detail: ({size}|{roast}|{numberOfShots})
  additions: ({milkAmount} [and {sugarAmount}]|{sugarAmount} [and {milkAmount}])
lists:
  size:
    values: [small, medium, large, eight ounce, twelve ounce, sixteen ounce, twenty ounce]
  roast:
    values: [light roast, medium roast, dark roast]
  numberOfShots:
    values: [single shot, double shot, triple shot]
  coffeeDrink:
    values: [americano, cappuccino, espresso, iced mocha, latte, mocha, coffee, drip coffee, house coffee, iced coffee]
  milkAmount:
    values: [
      milk, a little bit of milk, a bit of milk,
      some milk, a lot of milk, lots of milk,
      skim milk, a little bit of skim milk, a bit of skim milk,
      some skim milk, a lot of skim milk, lots of skim milk,
      whole milk, a little bit of whole milk, a bit of whole milk,
      some whole milk, a lot of whole milk, lots of whole milk,
      soy milk, a little bit of soy milk, a bit of soy milk,
      some soy milk, a lot of soy milk, lots of soy milk,
      almond milk, a little bit of almond milk, a bit of almond milk,
      some almond milk, a lot of almond milk, lots of almond milk,
      cream, a little bit of cream, a bit of cream,
      some cream, a lot of cream, lots of cream,
    ]
  sugarAmount:
    values: [
      sugar, a little bit of sugar, a bit of sugar,
      some sugar, a lot of sugar, lots of sugar,
      brown sugar, a little bit of brown sugar, a bit of brown sugar,
      some brown sugar, a lot of brown sugar, lots of brown sugar,
      sweetener, a little bit of sweetener, a bit of sweetener,
      some sweetener, a lot of sweetener, lots of sweetener,
    ]
