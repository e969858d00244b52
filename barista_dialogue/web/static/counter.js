/* The staff's page. The robot and the database are polled apart, so that neither holds the other up. */
import { clearCustomers } from "./customers.js";
import { drawQueue } from "./queue.js";
import { API, DATABASE_SECONDS, describe, post } from "./staff.js";
import { drawStock } from "./stock.js";

const { make, button, draw, find } = page;
const TABS = ["orders", "stock", "customers"];
const REASONS = {
  allergy: "A customer has spoken of allergies or ingredients.",
  already_made: "A customer wants to cancel an order that is already made.",
  asked: "A customer has asked for a member of staff.",
  earlier_order: "A customer is asking about an earlier order, which the robot cannot find.",
  forget: "A customer wants to be forgotten. Find them under Customers.",
  not_understood: "The robot cannot understand a customer.",
  not_sure_placed: "The robot is not sure that an order was stored. Ask the customer.",
};
const SLOW = 6000;  // after which an unanswered request for the queue is worth a warning
const problems = { robot: "", database: "" };
let menu = { items: [], groups: [] }, queue = { orders: [], sold_out: [] };
let queueTime = Date.now(), calls = [], sound;

function open(tab) {
  for (const name of TABS) {
    page.show(name, name === tab);
    find(`to-${name}`).className = name === tab ? "current" : "";
  }
  clearCustomers();
  if (tab === "customers") find("search").focus();
}

async function tell(route, body) {
  await post(route, body);
  refreshState();
}

function drawRobot(state) {
  const { reply, visit, paused, online } = state;
  const ordered = reply?.order.length ? `: ${describe(reply.order)}` : "";
  const doing = !online ? "The robot is not responding" : paused ? "The robot is paused"
    : visit ? `Serving ${reply?.customer || "a customer"}${ordered}` : "Waiting for a customer";
  find("robot").className = !online ? "down" : paused ? "paused" : "";
  draw("robot", [doing, visit, paused], () => [
    make("span", "doing", doing),
    visit && button("", "End visit", () => tell("command", { kind: "end_visit", visit })),
    online && button(paused ? "primary" : "", paused ? "Resume robot" : "Pause robot", () => {
      tell("command", { kind: paused ? "resume" : "pause" });
    }),
  ]);
}

/* A browser allows sound only once the page has been touched. */
function chime() {
  if (!sound) return;
  const tone = new OscillatorNode(sound, { frequency: 880 });
  tone.connect(new GainNode(sound, { gain: 0.2 })).connect(sound.destination);
  tone.start();
  tone.stop(sound.currentTime + 0.3);
}

function drawCalls(now) {
  if (now.some((call) => !calls.includes(call.id))) chime();
  calls = now.map((call) => call.id);
  const rows = now.map((call) => {
    const number = call.number || queue.orders.find((order) => order.visit === call.visit)?.number;
    const minutes = Math.floor(call.seconds / 60);
    const details = [number && `Number ${number}`, minutes ? `${minutes} min ago` : "just now"];
    const reason = REASONS[call.reason] || `The robot needs help: ${call.reason}`;
    return [call.id, reason, details.filter(Boolean).join(", ")];
  });
  draw("calls", rows, () => rows.map(([id, reason, details]) => make("div", "call", [
    make("strong", "", reason),
    make("span", "", details),
    button("", "I'm on it", () => tell("answer", { id })),
  ])));
}

function drawHealth(health) {
  draw("health", health, () => health.map(({ node, level, message }) => {
    const name = page.capital(node.replaceAll("_", " "));
    return make("span", `node ${level}`, `${name}: ${level === "ok" ? "OK" : message || level}`);
  }));
}

function drawProblems() {
  const slow = Date.now() - queueTime > SLOW && "The database is not answering.";
  const database = problems.database || slow;
  const text = problems.robot || (database && `${database} The orders shown may be out of date.`);
  draw("problems", text || "");
}

function loadMenu(run) {
  menu.run = run;
  page.request("/tablet/api/menu", null, (error, answer) => {
    menu = error ? { ...menu, run: "" } : { ...answer, run, loaded: run };
    drawStock(menu, queue.sold_out, refreshQueue);
  }, DATABASE_SECONDS);
}

const refreshState = page.poll(`${API}state`, 500, (error, state) => {
  problems.robot = error ? `${error.message} What you see may be out of date. Trying again.` : "";
  drawProblems();
  drawRobot(state || {});
  drawHealth(state?.health || []);
  if (error) return;
  document.title = `${state.calls.length ? "(!) " : ""}Counter ${state.robot}`;
  drawCalls(state.calls);
  if (state.run !== menu.run) loadMenu(state.run);
});

const refreshQueue = page.poll(`${API}queue`, 1000, (error, answer) => {
  problems.database = error?.status ? error.message : "";
  if (answer) {
    [queue, queueTime] = [answer, Date.now()];
    drawQueue(queue, refreshQueue);
    drawStock(menu, queue.sold_out, refreshQueue);
  }
  drawProblems();
}, DATABASE_SECONDS);

for (const name of TABS) find(`to-${name}`).onclick = () => open(name);
document.addEventListener("click", () => { sound = new AudioContext(); }, { once: true });
open("orders");
