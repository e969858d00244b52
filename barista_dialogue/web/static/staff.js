/* What the parts of the counter page share. Unlike the tablet's, they need a current browser. */

export const API = "/counter/api/";
export const DATABASE_SECONDS = 20;

/* Resolves to the answer or, once the error has been shown, to undefined. */
export function post(route, body) {
  return new Promise((resolve) => {
    page.request(API + route, body, (error, answer) => {
      if (error) page.notice(error.message);
      resolve(answer);
    }, DATABASE_SECONDS);
  });
}

/* Resolves to whether the staff agreed. Enter and Escape both decline. */
export function ask(title, text, verb) {
  const dialog = page.find("question");
  return new Promise((resolve) => {
    dialog.returnValue = "";
    dialog.onclose = () => {
      page.fill(dialog, "");
      resolve(dialog.returnValue === "yes");
    };
    page.fill(dialog, [
      page.make("h2", "", title),
      page.make("p", "", text),
      page.make("div", "actions", [
        page.button("", "Cancel", () => dialog.close()),
        page.button("danger", verb, () => dialog.close("yes")),
      ]),
    ]);
    dialog.showModal();
  });
}

export function describe(order, withNotes) {
  return order.map((line) => {
    const details = page.optionValues(line);
    if (withNotes && line.note && !details.includes(line.note)) details.push(`“${line.note}”`);
    const options = details.join(", ");
    return `${line.quantity}× ${line.item}${options && ` (${options})`}`;
  }).join("; ");
}
