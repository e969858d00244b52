/* The counter's orders: to make, ready and done. */
import { changeOrder } from "./desk.js";
import { act, alertBand, chime, describe, lineRows, serviceTag } from "./staff.js";

const { make, button, draw } = page;
const DONE = 12;
const LATE_MINUTES = 10;
let known = null;

/* Where a mark that is undone leads back to. A void order that was made is ready again. */
function before(order) {
  const wasReady = order.status === "collected" || !order.to_make.length;
  return wasReady ? "made" : "placed";
}

async function mark(order, status, undoing) {
  const marked = await act("mark", { id: order.id, revision: order.revision, status });
  if (marked) {
    const undo = button("", "Undo", () => mark(marked, order.status === "check" ? "placed" : order.status, true));
    page.notice(`Number ${order.number}: ${status === "placed" ? "to make" : status}.`, !undoing && undo);
  }
}

function action(className, label, order, status) {
  return button(className, label, () => mark(order, status));
}

function acknowledge(label, { id, revision }) {
  return button("", label, () => act("seen", { id, revision }));
}

function wishBox({ wish }) {
  return wish && make("div", "wish", [
    make("p", "", wish.length ? "They left while changing it to:" : "They left while cancelling it."),
    wish.length > 0 && make("ul", "", lineRows(wish)),
  ]);
}

function changeBand(order) {
  const was = order.options_before && (order.options_before.join(", ") || "nothing chosen");
  const sameLines = !order.added.length && !order.removed.length;
  const text = was ? `Changed: it was ${was}` : sameLines ? "Changed: read the alert" : "Changed";
  return order.changed && make("div", "changed", [make("strong", "", text), acknowledge("Seen", order)]);
}

function ticket(order, corner, parts) {
  const erased = order.alert_erased && "This order had an alert, which has been erased. Ask the customer.";
  const band = alertBand(order.alert || erased);
  return make("article", `order ${order.status}${band ? " alerted" : ""}`, [
    band,
    make("div", "top", [make("span", "number", order.number), make("bdi", "who", order.customer || ""), ...corner]),
    changeBand(order),
    serviceTag(order.options),
    ...parts,
  ]);
}

function card(order) {
  const age = make("span", order.minutes >= LATE_MINUTES ? "age late" : "age", order.minutes ? `${order.minutes} min` : "now");
  if (order.status === "cancelled") {
    return ticket(order, [age], [
      make("p", "warning", "Cancelled by the customer. Do not make it."),
      make("ul", "", lineRows(order.lines)),
      make("div", "actions", [acknowledge("Got it", order)]),
    ]);
  }
  const doubt = `Ask the customer first${order.wish ? "." : ": the robot could not confirm this order."}`;
  return ticket(order, [make("span", "total", order.total), age], [
    order.status === "check" && make("p", "warning", doubt),
    make("ul", "", [
      ...lineRows(order.added, "new"),
      ...lineRows(order.to_make),
      ...lineRows(order.made, "made"),
      ...lineRows(order.removed, "removed"),
      ...lineRows(order.voided, "void"),
    ]),
    wishBox(order),
    make("div", "actions", [
      button("quiet", "Change", () => changeOrder(order)),
      action("quiet", "Void", order, "void"),
      order.status === "check" ? action("", "Keep", order, "placed") : action("primary", "Made", order, "made"),
    ]),
  ]);
}

function readyRow(order) {
  return ticket(order, [make("span", "total", order.total)], [
    make("p", "options", describe(order.lines)),
    wishBox(order),
    make("div", "actions", [
      action("quiet", "Not made", order, "placed"),
      button("quiet", "Change", () => changeOrder(order)),
      action("quiet", "Void", order, "void"),
      action("primary", "Collected", order, "collected"),
    ]),
  ]);
}

function doneRow(order) {
  return make("article", `past ${order.status}`, [
    make("strong", "", order.number),
    make("span", "summary", `${page.capital(order.status)}: ${describe(order.lines)}`),
    order.status !== "cancelled" && action("quiet", "Undo", order, before(order)),
  ]);
}

function list(id, orders, row, empty) {
  draw(id, orders, () => (orders.length ? orders.map(row) : [make("p", "hint", empty)]));
}

/* A new order, a change and a cancellation each sound once. */
function announce(making) {
  const now = making.map((order) => (order.unseen ? `${order.id} ${order.revision}` : order.id));
  if (known && now.some((one) => !known.some((other) => other.startsWith(one)))) chime(587);
  known = now;
}

export function drawQueue(queue) {
  const orders = queue.orders.map((order) => ({
    ...order,
    ...order.card,
    minutes: Math.max(0, Math.floor((Date.parse(queue.now) - Date.parse(order.time)) / 60000)),
  }));
  const having = (...statuses) => orders.filter((order) => statuses.includes(order.status));
  const struck = (order) => order.status === "cancelled" && order.unseen;
  const making = having("placed", "check", "cancelled").filter((order) => order.status !== "cancelled" || struck(order));
  const done = having("collected", "void", "cancelled").filter((order) => !struck(order))
    .sort((a, b) => b.revised.localeCompare(a.revised));
  announce(making);
  draw("making-title", `To make (${having("placed", "check").length})`);
  draw("ready-title", `Ready (${having("made").length})`);
  list("making", making, card, "No orders are waiting.");
  list("ready", having("made"), readyRow, "Nothing is waiting to be collected.");
  list("done", done.slice(0, DONE), doneRow, "Nothing yet today.");
}
