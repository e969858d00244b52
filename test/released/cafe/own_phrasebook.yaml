# A café's own wordings for a few moves. The shipped ones stand behind them.
version: 1
moves:
  greet:
    - Ahoy, {first}! What will it be?
    - Ahoy! What will it be?
  ask_option: "For the {item}, what {group}? We do {choices}."
  read_back:
    - So {order}, for {total}. All shipshape?
    - So {order}. All shipshape?
  pick_up:
    - Aye, {first}. Listen for number {number}.
    - Aye.
  offer_usual: "{name}, back aboard! Will it be {order}?"
  allergy: The crew know about allergies, and I've hailed them.
  farewell: Fair winds!
  button_place: Aye
