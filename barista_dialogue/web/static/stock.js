/* The counter's sold-out switches. */
import { post } from "./staff.js";

const { make, button } = page;
const filter = page.find("stock-filter");
let shown;

function toggle(entry) {
  const gone = entry.sold_out || shown.soldOut.includes(entry.name);
  const state = entry.sold_out ? "Sold out in the menu file" : gone ? "Sold out" : "Available";
  const element = button(gone ? "switch off" : "switch", [
    make("span", "name", page.capital(entry.name)),
    make("span", "state", state),
  ], async () => {
    await post("sold-out", { name: entry.name, sold_out: !gone });
    shown.refresh();
  });
  element.disabled = entry.sold_out;
  return element;
}

function sections(menu, words) {
  const ofKind = (kind) => menu.items.filter((item) => item.kind === kind);
  return [
    { name: "drinks", values: ofKind("drink") },
    { name: "snacks", values: ofKind("snack") },
    ...menu.groups,
  ].map(({ name, values }) => {
    const matching = values.filter((entry) => entry.name.toLowerCase().includes(words));
    return matching.length && make("section", "", [
      make("h2", "", page.capital(name)),
      make("div", "switches", matching.map(toggle)),
    ]);
  });
}

export function drawStock(menu, soldOut, refresh) {
  const words = filter.value.trim().toLowerCase();
  shown = { menu, soldOut, refresh };
  page.draw("to-stock", soldOut.length ? `Sold out (${soldOut.length})` : "Sold out");
  page.draw("switches", [menu.loaded, soldOut, words], () => sections(menu, words));
}

filter.oninput = () => shown && drawStock(shown.menu, shown.soldOut, shown.refresh);
