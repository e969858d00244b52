# What the robot says. For each move it speaks the first wording whose {slots} all have a value,
# so put the fullest wording first. A phrasebook of your own needs only the moves that it changes.
#
#   {name} {first}  the customer's name, and its first word
#   {order}         the order, or the usual: "two large lattes with oat milk"
#   {drink} {size} {snack}  pieces of that order
#   {total}         its price, if the menu has prices
#   {choices}       a list of items or options
#   {wishes}        standing wishes: "oat milk and two sugars"
#   {a}             "a" or "an", to suit the next word
#   {item} {group} {about} {number} {limit}  where the wordings below use them
version: 1
moves:
  # Taking the order
  greet:
    - Hello, {first}! What can I get you?
    - Hello! What can I get you?
  hello: Hello, {first}!
  ask_order: What would you like?
  ask_order_afresh:
    - What shall it be today, {first}?
    - What shall it be today?
  ask_option: "Which {group} for the {item}: {choices}?"
  ask_order_option:  # of the whole order; {about} is the group's `question`
    - "{about}"
    - "Which {group}: {choices}?"
  ask_which: "Which one: {choices}?"
  suggest:
    - Would you like {a} {choices} instead?
    - What would you like instead?
  ask_more:
    - I have {order}. Anything else?
    - Anything else?
  ask_what_else: What else would you like?
  read_back:
    - That's {order}, {total} in all. Shall I place it?
    - That's {order}. Shall I place it?
  read_back_change:
    - Now it's {order}, {total} in all. Shall I place it?
    - Now it's {order}. Shall I place it?
  ask_change: What should I change?
  ask_name: And what's your name?
  pick_up:
    - Thanks, {first}, your order is placed. Your pick-up number is {number}.
    - Your order is placed. Your pick-up number is {number}.
    - Your order is placed.
  change_placed:
    - I've changed your order. Your pick-up number is still {number}.
    - I've changed your order.
  not_sure_placed: Sorry, I'm not sure that went through. Please check with the staff.
  cancelled: I've cancelled your order.
  order_void: The staff have voided your order, so there is nothing to pay.
  order_stands: I haven't cancelled anything. If you want me to, say "cancel my order".
  order_unchanged: Your order stays as it was.
  ask_cancel:
    - "Shall I cancel order {number}: {order}?"
    - "Shall I cancel your order: {order}?"
  already_made: That order is already made, so I can't cancel it. I've called a member of staff.
  earlier_order: I can't find an order of yours, so I've called a member of staff.
  ask_same_order:
    - Is that for the same order, number {number}?
    - Is that for the same order?
  ask_edit: Did you mean {order}?
  ask_remove: Shall I take off {order}?
  starting_over: Let's start again.
  farewell:
    - See you soon, {first}!
    - See you soon!

  # Regulars
  offer_usual: "Welcome back, {name}! Your usual: {order}?"
  offer_usual_again: "Your usual: {order}?"
  offer_found_usual: "There you are, {first}. Your usual: {order}?"
  sorry: Sorry, my mistake.
  apologise_ask_name: Sorry, I mixed you up with someone. What's your name?
  ask_name_for_usual: I don't recognise you today. What's your name?
  looking_up: One moment, {first}, I'll look you up.
  welcome_newcomer: I have no usual for you yet, {first}. What would you like?
  tell_usual:
    - Your usual is {order}.
    - That is your usual.
  no_usual: I have no usual for you on today's menu.
  tell_last_order: Last time you had {order}.
  no_last_order: I have no earlier order of yours on today's menu.
  will_prefer: "I'll remember that: {wishes}."
  prefer_needs_consent: "I'll keep that for next time, if you let me remember you: {wishes}."
  prefer_this_order: "I can only note that for this order: {wishes}."
  tell_preferences: You always want {wishes}.
  ask_consent: May I remember your face, name and order for next time?
  will_remember: I'll remember you.
  will_not_remember: That's fine, I won't remember you.
  will_remember_name: I can't know you by your face, so give me your full name next time for your usual.
  ask_full_name: I can't know you by your face, so I'd need your full name. What is it?
  needs_full_name: I can only find someone by their full name.
  name_taken: I already have someone of that name and couldn't tell you apart, so I haven't saved it.
  ask_other_name: Sorry, are you {about}?
  cannot_remember: Sorry, I'm not sure that I could save that.
  tell_privacy: >-
    I'd keep your name, your orders and a code for your face, but no picture, in the café's database,
    where the staff can see them. You can ask me or the staff to forget you at any time.
  ask_forget:
    - Shall I erase all that I know about you, {name}? It can't be undone.
    - Shall I erase all that I know about you? It can't be undone.
  forgotten: I've erased what I knew about you.
  not_forgotten: I haven't erased anything.
  not_sure_forgotten: Sorry, I'm not sure that I could erase it, so I've called a member of staff.
  forget_needs_staff: I can only erase the record of someone I know by face, so I've called a member of staff.
  usual_set: This order will be your usual.
  usual_needs_consent: This order will be your usual, if you let me remember you.
  usual_needs_proof: I can't change a usual on a name alone, but it will follow what you order most.
  record_needs_proof: On a name alone I can only offer the usual. The staff can tell you the rest.
  private_note: with your note  # stands for a remembered note that may tell of health
  tell_profile:
    - "I have your name, {name}, your orders with me ({number}), and a code for your face if I saw it. Your usual is {order}."
    - "I have your name, {name}, your orders with me ({number}), and a code for your face if I saw it."
  tell_no_profile: I have nothing stored about you.
  tell_no_record: I don't know who you are, so I have found nothing stored about you as a customer.
  tell_recorded: >-
    Visits here are recorded, though. What we said, with any name and face id, stays in the
    recording until the staff remove it.
  tell_alert_kept: This order has your note for the staff, which I keep until it is handed over.

  # Questions and repairs
  tell_menu:
    - We have {choices}, and {number} more on the menu.
    - We have {choices}.
    - We have none of those today.
  tell_options:
    - For {group}, you can have {choices}.
    - We have no {group} today.
  tell_item:
    - "We have {item}: {about}."
    - We do have {item}. The staff can tell you more about it.
  tell_available:
    - We have {item}, for {total} extra.
    - Yes, we have {item}.
  no_extra_charge: There's no extra charge for {item}.
  tell_price:
    - It's {total} for {order}.
    - That comes to {total}.
  no_price: I don't have the price, but the staff do.
  tell_order: So far you have {order}.
  tell_number: Your pick-up number is {number}.
  nothing_ordered: You haven't ordered anything yet.
  not_on_menu: Sorry, we don't have {item}.
  not_for_item: Sorry, the {item} doesn't come with {about}.
  not_in_order:
    - There's no {item} in your order.
    - I can't find that in your order.
  sold_out: Sorry, we're sold out of {item}.
  out_of_hours: Sorry, we only serve {item} {about}.
  too_many: Sorry, for {item} my limit is {number}.
  over_limit: Sorry, my limit is {limit}.
  take_your_time: Take your time.
  small_talk: "{about}"  # a reply from small_talk.yaml
  cannot_help: I can't help with that, I'm afraid.
  not_understood: Sorry, I didn't catch that.
  staff_called: I've called a member of staff.
  allergy: I can't answer that from the menu, so I've called a member of staff.
  alert: I've noted that for your order, and called a member of staff.
  last_call: If I don't hear from you in half a minute, I'll drop this order.
  order_dropped: I haven't heard from you, so I've dropped this order.
  still_there: Are you still there?
  too_many_turns: We've reached my limit of {limit} turns for one visit. Please ask the staff.
  handed_over: The staff will help you from here.
  relay: ["{about}", ""]  # what the staff type, once they have taken over

  # Advice
  advise:
    - You could have the {choices}, and I have {number} more like that.
    - You could have the {choices}.
  advise_recommended: I recommend the {choices}.
  advise_diet:
    - Going by the menu, you could have the {choices}, and I have {number} more like that.
    - Going by the menu, you could have the {choices}.
  advise_with: I could make the {choices} {about}.
  advise_price: The {choices} is {total}.
  advise_price_from: The {choices} starts at {total}.
  advise_cheapest: The cheapest is the {choices}, at {total}.
  advise_cheapest_from: The cheapest is the {choices}, from {total}.
  advise_dearest: The most expensive is the {choices}, at {total}.
  advise_dearest_from: The most expensive is the {choices}, from {total}.
  no_recommendation: The menu picks no favourite there.
  nothing_fits: Sorry, nothing on the menu fits that.
  nothing_else_fits: I know of nothing else like that on the menu.
  none_on_sale: Sorry, nothing like that is on sale just now.
  menu_silent_is: I don't know, as the menu doesn't say what is {about}.
  menu_silent_with: I don't know, as the menu doesn't say what has {about} in it.
  menu_silent_without: I don't know, as the menu doesn't say what comes without {about}.
  tell_difference:
    - "The {item}, at {total}: {about}."
    - "The {item}: {about}."
    - The {item} is {total}, and the menu says no more of it.
    - The menu doesn't describe the {item}.
  tell_difference_from:
    - "The {item}, from {total}: {about}."
    - "The {item}: {about}."
    - The {item} starts at {total}, and the menu says no more of it.
    - The menu doesn't describe the {item}.
  tell_prices:
    - For {number}, the {item} comes to {choices}.
    - The {item} is {choices}.
    - I don't have the price, but the staff do.

  # What is in things. Say only what the menu lists, and never that something is safe.
  tell_contents:
    - The menu lists {choices} in the {item}.
    - The menu lists no allergens in the {item}.
  allergens_unknown: I don't know all that is in the {item}.
  contents_of_what: Tell me which item you mean, and I'll look it up.
  item_contains:
    - With {option}, the {item} contains {choices}.
    - The menu lists {choices} in the {item}.
  item_lists_none:
    - With {option}, the menu lists no {about} in the {item}.
    - The menu lists no {about} in the {item}.
  item_contents_unknown: I don't know about {about} in the {item}, as the menu doesn't say.
  item_is:
    - With {option}, the {item} is {about}, going by the menu.
    - The menu has the {item} down as {about}.
  item_is_not:
    - With {option}, the {item} isn't {about}.
    - "The {item} isn't {about}: it contains {choices}."
    - The menu doesn't have the {item} down as {about}.
  item_unsaid: I don't know whether the {item} is {about}.
  made_with: The {item} is {about} that way. The menu says no more.
  can_be_made: I can make it {about}.
  values_without: The menu lists no {about} in {choices}.
  values_suit: The menu lists nothing in {choices} that {a} {about} diet rules out.
  point_out:
    - Please note that with {option}, the {item} contains {choices}.
    - Please note that the {item} contains {choices}.
  ask_anyway:
    - With {option}, the {item} contains {about}. Do you still want it that way?
    - The {item} contains {about}, and I can't promise that it can be left out. Do you still want it?

  # The words on the tablet's buttons. They take no slots.
  button_yes: Yes
  button_no: No
  button_usual: Yes, my usual
  button_not_usual: Something else
  button_done: That's all
  button_nothing: Nothing, thanks
  button_none: No, thanks
  button_place: Yes, place it
  button_change: Change something
  button_no_name: I'd rather not say
  button_consent: Yes, remember me
  button_no_consent: No, don't remember me
  button_not_me: That's not me
  button_forget_me: Forget me
  button_forget: Yes, erase it
  button_keep: No, keep it
  button_cancel: Cancel my order
  button_staff: Call the staff
  button_start: New order
  button_back: Back
  button_undo: Undo
  button_add_usual: My usual
  button_last_order: Same as last time
  button_set_usual: Make this my usual
