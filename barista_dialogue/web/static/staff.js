/* What the parts of the counter page share. Unlike the tablet's, they need a current browser. */

export const API = "/counter/api/";
export const DATABASE_SECONDS = 20;
const SETTLING = 500;  // in which a double tap's second half must not hit what has taken the place
const { make } = page;
const listeners = [];
let settling, sound;

/* Resolves to the answer or, once the error has been shown, to undefined. Without a body it is a GET. */
export function post(route, body) {
  return new Promise((resolve) => {
    page.request(API + route, body, (error, answer) => {
      if (error) page.notice(error.message);
      resolve(answer);
    }, DATABASE_SECONDS);
  });
}

/* As `post`, for a press that changes something. A double tap has one effect. */
export async function act(route, body) {
  page.once();
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), SETTLING);
  const answer = await post(route, body);
  for (const listener of listeners) listener();
  return answer;
}

export function afterActing(listener) {
  listeners.push(listener);
}

export function showTab(tab) {
  for (const main of document.querySelectorAll("main")) {
    main.hidden = main.id !== tab;
    page.find(`to-${main.id}`)?.setAttribute("aria-current", main.id === tab);
  }
}

/* A browser allows sound only once the page has been touched. */
export function chime(frequency) {
  if (!sound) return;
  const tone = new OscillatorNode(sound, { frequency });
  tone.connect(new GainNode(sound, { gain: 0.2 })).connect(sound.destination);
  tone.start();
  tone.stop(sound.currentTime + 0.3);
}

document.addEventListener("click", () => { sound = new AudioContext(); }, { once: true });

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
      make("h2", "", title, { id: "question-title" }),
      make("p", "", text),
      make("div", "actions", [
        page.button("", "Cancel", () => dialog.close()),
        page.button("danger", verb, () => dialog.close("yes")),
      ]),
    ]);
    dialog.showModal();
  });
}

export function describe(lines) {
  return lines.map(({ quantity, item, details, note }) => {
    const options = [...details, ...(note ? [`“${note}”`] : [])].join(", ");
    return `${quantity}× ${item}${options && ` (${options})`}`;
  }).join("; ");
}

/* `mark` is both a class and a word beside each line. */
export function lineRows(lines, mark = "") {
  return lines.map((line) => make("li", `line ${mark}`, [...page.lineParts(line), mark && make("span", "mark", mark)]));
}

export function serviceTag(options) {
  return options.length > 0 && make("p", "service", page.capital(options.join(", ")));
}

export function alertBand(text) {
  return text && make("p", "alert", [make("strong", "", "⚠ Allergy alert"), make("bdi", "", text)]);
}

export function captionRows(captions) {
  return captions.filter(([, text]) => text).map(([speaker, text]) => (
    make("p", `by-${speaker}`, [make("strong", "", `${page.capital(speaker)}: `), make("bdi", "", text)])
  ));
}
