/* The counter's sold-out switches. */
import { act } from "./staff.js";

const { make, button } = page;
const filter = page.find("stock-filter");

function toggle(entry) {
  const gone = Boolean(menu.lack(entry));
  const state = entry.sold_out ? "Sold out in the menu file" : gone ? "Sold out" : "Available";
  const element = button(gone ? "switch off" : "switch", [
    make("span", "name", page.capital(entry.name)),
    make("span", "state", state),
  ], () => act("sold-out", { name: entry.name, sold_out: !gone }));
  element.disabled = entry.sold_out;
  return element;
}

function sections(words) {
  const categories = menu.categories.map((name) => ({ name, values: menu.items.filter((item) => item.category === name) }));
  const found = [...categories, ...menu.groups].map(({ name, values }) => {
    const matching = values.filter((entry) => page.matches(words, [name, entry.name, ...entry.aliases]));
    return matching.length && make("section", "", [
      make("h2", "", page.capital(name)),
      make("div", "switches", matching.map(toggle)),
    ]);
  });
  return found.some(Boolean) ? found : [make("p", "hint", "Nothing on the menu has that name.")];
}

export function drawStock() {
  const words = filter.value.trim(), count = menu.soldOut.length;
  page.draw("to-stock", count ? `Sold out (${count})` : "Sold out");
  page.draw("switches", [menu.version, menu.soldOut, words], () => sections(words));
}

filter.oninput = drawStock;
