/* The open calls: the latest first, each with who called, why, their order and the last few turns. */
import { enterOrder, takeOver } from "./desk.js";
import { act, alertBand, captionRows, chime, lineRows, serviceTag } from "./staff.js";

const { make, button } = page;
const TURNS = 4;
const REASONS = {
  allergy: "has spoken of allergies or ingredients",
  already_made: "wants to cancel an order that is already made",
  asked: "has asked for a member of staff",
  earlier_order: "is asking about an earlier order, which the robot cannot find",
  forget: "wants to be forgotten: find them under Customers",
  not_understood: "cannot make the robot understand",
  not_sure_placed: "has an order that may not have been stored: ask them",
};
let known = [];

function row(call, present) {
  const { visit, count, basket: order } = call;
  const why = call.reasons.map((reason) => REASONS[reason] ?? `needs help: ${reason}`).join(", and ");
  const details = [
    call.number && `Number ${call.number}`,
    call.minutes ? `${call.minutes} min ago` : "just now",
    !present && "no longer at the robot",
  ];
  const answer = () => act("answer", { visit, count });
  const state = !order.lines.length ? "Nothing ordered" : call.settled ? "Placed" : call.number ? "Being changed" : "Not placed yet";
  return make("article", "call", [
    make("div", "top", [
      make("p", "why", [make("bdi", "", call.customer || "A customer"), make("span", "", ` ${why}.`)]),
      make("span", "when", details.filter(Boolean).join(", ")),
      make("div", "actions", [
        present ? button("", "Take over", () => takeOver(visit))
          : order.lines.length > 0 && !call.number && button("", "Enter their order", () => enterOrder(call, answer)),
        button("", "I'm on it", answer),
      ]),
    ]),
    make("div", "about", [
      make("div", "", [
        alertBand(call.alert),
        make("h2", "", [state, order.total].filter(Boolean).join(" · ")),
        serviceTag(order.options),
        make("ul", "", lineRows(order.lines)),
      ]),
      make("div", "captions", captionRows(call.captions.slice(-TURNS))),
    ]),
  ]);
}

export function drawCalls({ calls, visit }) {
  const now = calls.map((call) => `${call.visit} ${call.count}`);
  if (now.some((call) => !known.includes(call))) {
    chime(880);
    const show = button("", "Show", () => page.find("calls").scrollIntoView());
    if (scrollY > 0) page.notice("A customer is calling.", show);  // On a phone it may be out of sight.
  }
  known = now;
  page.draw("calls", [calls, visit], () => [...calls].reverse().map((call) => row(call, call.visit === visit)));
}
