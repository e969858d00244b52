/* Places an order on the tablet page by pressing only buttons that are shown and enabled. */
async ([lines, options]) => {
  const shown = (selector, part = document) => [...part.querySelectorAll(selector)].filter((one) => one.offsetParent);
  const label = (one) => (one.getAttribute("aria-label") ?? (one.querySelector("span") ?? one).textContent).toLowerCase();
  const named = (name, part) => shown("button:enabled", part).find((one) => label(one) === name);
  const answered = () => shown("#screen:not(.waiting)").length;

  async function until(found) {
    for (let tries = 0; tries < 6000; tries += 1) {
      if (found()) return found();
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    throw new Error(`gave up on ${found}, at: ${document.body.innerText}`);
  }

  async function answer(found) {
    (await until(found)).click();
    await until(answered);
  }

  function choose(chosen) {
    named("leave something out")?.click();
    for (const [name, counts] of Object.entries(chosen)) {
      const group = () => shown("#editor-groups .group").find((one) => label(one) === name);
      for (const [value, count] of Object.entries(counts)) {
        if (!named(value, group()).matches(".on")) named(value, group()).click();
        for (let has = 1; has < count; has += 1) named(`more: ${value}`).click();
      }
      for (const value of shown(".chip.on", group()).map(label)) {
        if (!(value in counts)) (named(`no ${name}`, group()) ?? named(value, group())).click();
      }
    }
  }

  await answer(() => named("start an order"));
  for (const { item, quantity, chosen } of lines) {
    await until(() => shown(".tile").length);
    for (const category of ["hot", "cold"]) if (!named(item)) named(category)?.click();
    named(item).click();
    await until(() => shown("#editor .contains").length);
    choose(chosen);
    for (let has = 1; has < quantity; has += 1) named("more: quantity").click();
    await answer(() => shown(".commit:enabled")[0]);
  }
  if (Object.keys(options).length) {
    (await until(() => shown("#order-options button")[0])).click();
    choose(options);
    await answer(() => shown(".commit:enabled")[0]);
  }
  for (const name of ["that's all", "yes, place it", "i'd rather not say"]) await answer(() => named(name));
}
