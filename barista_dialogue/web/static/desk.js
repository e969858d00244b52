/* Where the staff make up an order: a visit's that they have taken over, or one at the till. */
import { act, alertBand, captionRows, post, showTab } from "./staff.js";

const { button, draw, find } = page;
const allergy = find("desk-allergy"), words = find("say-text");
let robot = {};
/* The order in hand. At the till it has an `entry`, and otherwise the `visit` that is taken over. */
let work = null;
let parked = null;  // a new order at the till that had to wait for another

const command = (kind, value = "") => act("command", { kind, value, visit: work.visit, turn: robot.turn });

function begin(fresh) {
  if (work?.entry?.changes.length && !work.entry.id) parked = { ...work, typed: allergy.value };
  work = { basket: basket.EMPTY, captions: [], alert: "", typed: "", ...fresh };
  allergy.value = work.typed;
  words.value = "";
  editor.close();
  catalogue.reset();
  showTab("desk");
  drawDesk();
}

function finish(message) {
  work = null;
  editor.close();
  if (!find("desk").hidden) showTab("orders");
  if (message) page.notice(message);
  drawDesk();
}

function setBasket(order) {
  const changed = JSON.stringify(order) !== JSON.stringify(work.basket);
  work.basket = order;
  if (changed) editor.close();  // The line that was being edited may be another by now.
}

/* The server works the order out from all the changes so far. Resolves to whether it took them. */
async function tryChanges(changes, send = post) {
  const mine = work, answer = await send("till", { ...mine.entry, changes });
  if (!answer || mine !== work) return false;
  work.entry = { ...work.entry, visit: answer.visit, changes };
  setBasket(answer.basket);
  drawDesk();
  return true;
}

async function commit(change, done) {
  const taken = work.entry ? await tryChanges([...work.entry.changes, change], act)
    : await act("change", { visit: work.visit, turn: robot.turn, change });
  if (taken) {
    catalogue.endSearch();
    done();
  }
}

async function place() {
  const mine = work;
  if (!mine.entry) {
    mine.placing = Boolean(await command("place", allergy.value));
    return;
  }
  const answer = await act("till", { ...mine.entry, place: true, alert: allergy.value });
  if (answer) {
    mine.afterwards?.();
    page.notice(`Number ${answer.number} is ${mine.entry.id ? "changed" : "placed"}.`);
    if (parked?.entry === mine.entry) parked = null;
    if (work === mine) finish();  // The staff may have begun another while this was stored.
  }
}

/* The main button leads to whatever is still to be chosen. */
function actions() {
  const { entry, basket: { lines, missing, chosen } } = work;
  const lacking = lines.findIndex((line) => line.missing);
  const done = lacking >= 0 ? button("primary", `Choose ${lines[lacking].missing}`, () => editor.edit(lines[lacking], lacking))
    : lines.length && missing ? button("primary", `Choose ${missing}`, () => editor.editOptions(chosen))
      : button("primary", entry?.id || work.number ? "Save the change" : "Place order", place);
  done.disabled = !lines.length || editor.isOpen();  // or the line in the editor would be left out
  return [
    done,
    entry ? button("", "Discard", () => finish()) : button("", "Hand back to the robot", () => command("hand_back")),
    entry?.changes.length > 0 && button("", "Undo", () => tryChanges(entry.changes.slice(0, -1))),
  ];
}

export function drawDesk() {
  const { basket: order = basket.EMPTY, captions = [], entry, title = "", alert = "", number } = work ?? {};
  const suggestions = (work && !entry && robot.suggestions) || [];
  draw("new-order", entry || parked ? "Back to the till" : "New order");
  page.show("talk", !entry);
  page.show("menu", !editor.isOpen());
  page.show("editor", editor.isOpen());
  draw("desk-title", title);
  draw("desk-alert", alert, () => [alertBand(alert)]);
  draw("transcript", captions, () => {
    requestAnimationFrame(() => { find("transcript").scrollTop = find("transcript").scrollHeight; });
    return captionRows(captions);
  });
  draw("suggestions", suggestions, () => suggestions.map((text) => button("", text, () => command("say", text))));
  draw("desk-actions", [title, order, number, entry?.changes.length, editor.isOpen()], () => (work ? actions() : []));
  basket.draw(order, true);
  if (!work) return;
  catalogue.draw();
  editor.draw();
}

/* Begins with the lines of a visit that ended before they were placed. */
export function enterOrder({ basket: order, alert }, afterwards) {
  const lines = order.lines.map(({ item, quantity, chosen, note }) => ({ item, quantity, chosen, note }));
  begin({ title: "New order", entry: { changes: [] }, afterwards, typed: alert });
  if (lines.length) tryChanges(order.options.length ? [...lines, { chosen: order.chosen }] : lines);
}

export function newOrder() {
  if (work?.entry) {
    showTab("desk");
    drawDesk();
  } else if (parked) {
    begin(parked);
    parked = null;
  } else {
    enterOrder({ basket: basket.EMPTY, alert: "" });
  }
}

export async function changeOrder({ id, revision, number, alert }) {
  const now = await post("state");  // Its customer may have left the robot since the last poll.
  if (number === now?.number) return takeOver(now.visit);
  begin({ title: `Number ${number}`, alert: alert ?? "", entry: { id, revision, changes: [] } });
  const mine = work;
  if (!await tryChanges([]) && work === mine) finish();
}

export async function takeOver(visit) {
  if (await act("command", { kind: "take_over", visit })) begin({ visit, led: robot.taken_over });
}

/* Keeps a visit that is taken over in step with the robot. If its customer walks off, the order goes to the till. */
export function followRobot(state) {
  robot = state;
  if (!work || work.entry) return;
  if (state.visit !== work.visit) {
    const alert = [work.alert, allergy.value].filter(Boolean).join("; ");
    if (work.placing || work.number || !work.basket.lines.length) return finish("The visit has ended.");
    enterOrder({ basket: work.basket, alert });
    page.notice("The visit has ended, but you can still place its order.");
  } else if (state.taken_over) {
    const { captions, alert, number } = state;
    Object.assign(work, { captions, alert, number, led: true, title: state.customer || "Customer at the robot" });
    setBasket(state.basket);
  } else if (work.led) {
    finish(work.placing ? "The robot is placing the order." : "The robot has the visit back.");
  }
}

catalogue.mount(find("menu"), (item) => editor.add(item, work.visit ?? ""), false);
editor.mount(find("editor"), commit, drawDesk);
basket.mount(find("desk-order"));

find("say").onsubmit = (event) => {
  event.preventDefault();
  const text = words.value;
  if (!text.trim()) return;
  words.value = "";
  command("say", text).then((sent) => { if (!sent) words.value ||= text; });
};
