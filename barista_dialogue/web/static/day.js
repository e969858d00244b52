/* A day's takings by item, and its orders. */
import { API, describe, post } from "./staff.js";

const { make, draw, find } = page;
const STATUSES = { placed: "To make", check: "To check", made: "Ready" };
const date = find("day-date");

function table(title, file, day, headings, rows, figures) {
  const cells = (tag, row) => row.map((text, place) => make(tag, figures.includes(place) ? "figure" : "", text ?? ""));
  return make("section", "", [
    make("div", "top", [
      make("h2", "", title),
      make("a", "", "Download CSV", { href: page.address(`${API}${file}.csv`, "day", day), "aria-label": `Download CSV: ${title}` }),
    ]),
    make("table", "", [
      make("thead", "", [make("tr", "", cells("th", headings))]),
      make("tbody", "", rows.map((row) => make("tr", "", cells("td", row)))),
    ]),
  ]);
}

function orderRow({ time, number, status, lines, options, total, by_staff }) {
  const state = `${STATUSES[status] ?? page.capital(status)}${by_staff ? ", by staff" : ""}`;
  return [time, number, [describe(lines), ...options].join("; "), state, total];
}

/* Without a day, today. */
export async function loadDay(day = "") {
  const answer = await post(`day?day=${day}`);
  if (!answer) return;
  const { sold, total, unpriced, items, orders } = answer;
  const lacking = unpriced ? `, of which ${unpriced} had no price` : "";
  date.value = answer.day;
  draw("day-summary", answer, () => [
    make("strong", "", total),
    make("span", "", ` from ${sold} ${sold === 1 ? "order" : "orders"}${lacking}. Void, cancelled and unchecked ones do not count.`),
  ]);
  draw("day-tables", answer, () => [
    table("By item", "items", answer.day, ["Item", "Sold", "Takings"], items.map(([item, ...rest]) => [page.capital(item), ...rest]), [1, 2]),
    table("Orders", "orders", answer.day, ["Time", "No.", "Order", "Status", "Total"], orders.map(orderRow), [4]),
  ]);
}

date.onchange = () => date.value && loadDay(date.value);
