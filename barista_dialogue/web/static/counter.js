/* The staff's page. The robot and the database are polled apart, so that neither holds the other up. */
import { drawCalls } from "./calls.js";
import { clearCustomers } from "./customers.js";
import { loadDay } from "./day.js";
import { drawDesk, followRobot, newOrder, takeOver } from "./desk.js";
import { drawQueue } from "./queue.js";
import { API, DATABASE_SECONDS, act, afterActing, describe, showTab } from "./staff.js";
import { drawStock } from "./stock.js";

const { make, button, draw, find } = page;
const SLOW = 6000;  // after which an unanswered request for the queue is worth a warning
const WHEN_DOWN = {
  dialogue: "The robot cannot take orders.",
  memory: "The robot cannot store orders.",
  recognition: "The robot cannot see who is there.",
  speech_input: "The robot cannot hear.",
  recorder: "Nothing is being recorded.",
};
const problems = { robot: "", nodes: "", reading: "", writing: "" };
let queueTime = Date.now();

const nodeName = (node) => page.capital(node.replaceAll("_", " "));

function open(tab) {
  showTab(tab);
  clearCustomers();
  if (tab === "customers") find("search").focus();
  if (tab === "day") loadDay();
}

function drawRobot({ online, paused, visit, taken_over, customer, basket: order }) {
  const ordered = order?.lines.length ? `: ${describe(order.lines)}` : "";
  const serving = `${taken_over ? "Staff are serving" : "Serving"} ${customer || "a customer"}${ordered}`;
  const doing = !online ? "The robot is not responding" : paused ? "The robot is paused"
    : visit ? serving : "Waiting for a customer";
  const command = (kind) => () => act("command", { kind, visit });
  find("robot").className = !online ? "down" : paused ? "paused" : "";
  draw("robot", [doing, visit, paused], () => [
    make("span", "doing", doing),
    visit && button("", taken_over ? "Open" : "Take over", () => takeOver(visit)),
    visit && button("", "End visit", command("end_visit")),
    online && (paused ? button("primary", "Resume robot", command("resume")) : button("", "Pause robot", command("pause"))),
  ]);
}

function drawHealth(health) {
  problems.nodes = health.filter(({ level }) => level === "stale" || level === "error")
    .map(({ node, message }) => `${nodeName(node)}: ${message}. ${WHEN_DOWN[node] ?? ""}`).join(" ");
  draw("health", health, () => health.map(({ node, level, message }) => (
    make("span", `node ${level}`, `${nodeName(node)}: ${level === "ok" ? "OK" : message || level}`)
  )));
}

function drawProblems() {
  const reading = problems.reading || (Date.now() - queueTime > SLOW && "The database is not answering.");
  const database = reading ? `${reading} The orders shown may be out of date.`
    : problems.writing && `${problems.writing} No order can be stored or marked.`;
  const texts = (problems.robot ? [problems.robot] : [problems.nodes, database]).filter(Boolean);
  document.body.classList.toggle("troubled", texts.length > 0);
  draw("problems", texts, () => texts.map((text) => make("p", "", text)));
}

const refreshState = page.poll(`${API}state`, 500, (error, state) => {
  problems.robot = error ? `${error.message} What you see may be out of date. Trying again.` : "";
  drawRobot(state || {});
  drawHealth(state?.health || []);
  drawProblems();
  if (error) return;
  document.title = `${state.calls.length ? "(!) " : ""}Counter ${state.robot}`;
  menu.follow(state.run);
  drawCalls(state);
  followRobot(state);
  drawDesk();
  drawStock();
});

const refreshQueue = page.poll(`${API}queue`, 1000, (error, queue) => {
  problems.reading = error?.status ? error.message : "";
  if (queue) {
    queueTime = Date.now();
    menu.soldOut = queue.sold_out;
    drawQueue(queue);
    drawStock();
  }
  drawProblems();
}, DATABASE_SECONDS);

page.poll(`${API}writable`, 2000, (error) => {
  problems.writing = error?.status ? error.message : "";
  drawProblems();
}, DATABASE_SECONDS);

afterActing(() => {
  refreshState();
  refreshQueue();
});
for (const tab of ["orders", "stock", "customers", "day"]) find(`to-${tab}`).onclick = () => open(tab);
find("new-order").onclick = newOrder;
open("orders");
