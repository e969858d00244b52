/* The counter's orders: to make, ready and done. */
import { describe, post } from "./staff.js";

const { make, button, draw } = page;
const DONE = 8;
const LATE_MINUTES = 10;
const CANCELLED_MINUTES = 5;  // for which a cancelled order stays in sight of whoever is making it
const SETTLING = 400;  // in which a double tap's second half must not hit the card that moves up
const touched = new Map();
let refresh;

async function mark(order, status, undoing) {
  const board = page.find("orders");
  board.classList.add("busy");
  const marked = await post("mark", { id: order.id, revision: order.revision, status });
  if (marked) {
    const before = order.status === "check" ? "placed" : order.status;
    const undo = button("", "Undo", () => mark(marked, before, true));
    touched.set(order.id, Date.now());
    page.notice(`Number ${order.number}: ${status === "placed" ? "to make" : status}.`, !undoing && undo);
  }
  refresh();
  setTimeout(() => board.classList.remove("busy"), SETTLING);
}

function action(className, label, order, status) {
  return button(className, label, () => mark(order, status));
}

function alertBand({ alert, alert_erased }) {
  return (alert || alert_erased) && make("p", "alert", [
    make("strong", "", "⚠ Allergy alert"),
    make("bdi", "", alert || "This order had an alert, which has been erased. Ask the customer."),
  ]);
}

function wishBox({ wish }) {
  return wish && make("div", "wish", [
    make("p", "", wish.length ? "They left while changing it to:" : "They left while cancelling it."),
    wish.length > 0 && make("ul", "", wish.map((line) => page.orderLine(line))),
  ]);
}

function service(order) {
  const options = page.orderOptions(order.order_options);
  return options && make("p", "service", options);
}

function ticket(order, parts) {
  const alerted = order.alert || order.alert_erased ? " alerted" : "";
  return make("article", `order ${order.status}${alerted}`, [alertBand(order), ...parts]);
}

function card(order) {
  const warning = {
    check: `Ask the customer first${order.wish ? "." : ": the robot could not confirm this order."}`,
    cancelled: "Cancelled by the customer. Do not make it.",
  }[order.status];
  const age = order.minutes ? `${order.minutes} min` : "now";
  return ticket(order, [
    make("div", "top", [
      make("span", "number", order.number),
      make("bdi", "who", order.customer || ""),
      make("span", order.minutes >= LATE_MINUTES ? "age late" : "age", age),
    ]),
    warning && make("p", "warning", warning),
    service(order),
    make("ul", "", order.order.map((line) => page.orderLine(line))),
    wishBox(order),
    order.status !== "cancelled" && make("div", "actions", [
      make("span", "total", order.total),
      action("quiet", "Void", order, "void"),
      order.status === "check" ? action("", "Keep", order, "placed") : action("primary", "Made", order, "made"),
    ]),
  ]);
}

function readyRow(order) {
  return ticket(order, [
    make("div", "top", [
      make("span", "number", order.number),
      make("bdi", "who", order.customer || ""),
      make("span", "total", order.total),
    ]),
    service(order),
    make("p", "options", describe(order.order)),
    wishBox(order),
    make("div", "actions", [
      action("quiet", "Not made", order, "placed"),
      action("quiet", "Void", order, "void"),
      action("primary", "Collected", order, "collected"),
    ]),
  ]);
}

function doneRow(order) {
  const before = { collected: "made", void: "placed" }[order.status];
  return make("article", `past ${order.status}`, [
    make("strong", "", order.number),
    make("span", "summary", `${page.capital(order.status)}: ${describe(order.order)}`),
    before && action("quiet", "Undo", order, before),
  ]);
}

function list(id, orders, row, empty) {
  draw(id, orders, () => (orders.length ? orders.map(row) : [make("p", "hint", empty)]));
}

export function drawQueue(queue, onChange) {
  refresh = onChange;
  const orders = queue.orders.map((order) => ({
    ...order,
    ...order.card,
    minutes: Math.max(0, Math.floor((Date.parse(queue.now) - Date.parse(order.time)) / 60000)),
  }));
  const having = (...statuses) => orders.filter((order) => statuses.includes(order.status));
  const making = having("placed", "check", "cancelled")
    .filter((order) => order.status !== "cancelled" || order.minutes < CANCELLED_MINUTES);
  const when = (order) => touched.get(order.id) || Date.parse(order.time);
  const done = having("collected", "void", "cancelled").reverse().sort((a, b) => when(b) - when(a));
  draw("making-title", `To make (${having("placed", "check").length})`);
  draw("ready-title", `Ready (${having("made").length})`);
  list("making", making, card, "No orders are waiting.");
  list("ready", having("made"), readyRow, "Nothing is waiting to be collected.");
  list("done", done.slice(0, DONE), doneRow, "Nothing yet today.");
}
