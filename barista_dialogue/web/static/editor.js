/* Makes up one line, or the options of the whole order, and hands it over whole. ES5 only. */
var editor = (function () {
  "use strict";

  var API = "/tablet/api/", MOST_CUPS = 20;
  var make = page.make;
  var open = null, asked = 0, note, onCommit, onChange;

  function copy(value) {
    return JSON.parse(JSON.stringify(value));
  }

  function chosenIn(group) {
    return Object.prototype.hasOwnProperty.call(open.change.chosen, group.name) ? open.change.chosen[group.name] : {};
  }

  function countOf(group, value) {
    return Object.keys(chosenIn(group)).indexOf(value) >= 0 ? chosenIn(group)[value] : 0;
  }

  /* The price and the contents come from the menu's own arithmetic, on the server. */
  function requote() {
    var mine = asked += 1;
    onChange();
    if (!open.change.item) { return; }
    page.request(API + "quote", open.change, function (error, quote) {
      if (open && mine === asked) {
        open.quote = quote || open.quote;
        onChange();
      }
    });
  }

  function choose(group, value, count) {
    var values = group.many && value ? copy(chosenIn(group)) : {};
    if (count) { values[value] = count; } else { delete values[value]; }
    open.change.chosen[group.name] = values;
    requote();
  }

  function stepper(label, count, least, most, step) {
    var fewer = page.button("step", "\u2212", function () { step(count - 1); }, {"aria-label": "Fewer: " + label});
    var more = page.button("step", "+", function () { step(count + 1); }, {"aria-label": "More: " + label});
    fewer.disabled = count <= least;
    more.disabled = count >= most;
    return make("span", "stepper", [fewer, make("span", "count", count, {"aria-live": "polite"}), more]);
  }

  /* A second tap takes a value off, unless the group then has to have another. */
  function chip(group, value) {
    var count = countOf(group, value.name), lack = !count && menu.lack(value);
    var needsOne = !group.many && (group.required || group.default);
    var element = page.toggle(lack ? "chip gone" : "chip", [
      make("span", "name", page.capital(value.name)),
      (lack || value.price) && make("span", "price", lack || value.price)
    ], count > 0, function () { choose(group, value.name, !count ? 1 : needsOne ? count : 0); });
    element.disabled = Boolean(lack);
    return make("span", "value", [element, count && group.most > 1 &&
      stepper(value.name, count, needsOne ? 1 : 0, group.most, function (next) { choose(group, value.name, next); })]);
  }

  function canRefuse(group) {
    return Boolean(group.default) && !(group.required || group.many || group.whole_order);
  }

  function isEmpty(group) {
    return !Object.keys(chosenIn(group)).length;
  }

  function section(title, remark, controls) {
    return make("div", "group", [
      make("h3", "", [make("span", "", title), remark && make("span", remark === "choose one" ? "needed" : "aside", remark)]),
      make("div", "values", controls)
    ], {role: "group", "aria-label": title});
  }

  function groupSection(group) {
    var item = menu.item(open.change.item);
    var free = item && item.price && group.values.every(function (value) { return !value.price; });
    var refusal = canRefuse(group) && (open.refusing || isEmpty(group)) && open.quote.missing !== group.name &&
      page.toggle("chip", "No " + group.name, isEmpty(group), function () { choose(group, "", 0); });
    var remark = missing() === group.name ? "choose one" : free && "no charge";
    return section(page.capital(group.name), remark, group.values.map(chip.bind(null, group)).concat(refusal));
  }

  function cupsSection() {
    function option(label, cups) {
      return page.toggle("chip", label, open.change.cups === cups, function () {
        open.change.cups = cups;
        open.change.quantity = cups || open.cups;
        requote();
      });
    }
    return section("Change", "", [option("All " + open.cups, null), option("Just one", 1)]);
  }

  function missing() {
    var lacking = menu.groupsOf(open.change.item).filter(function (group) { return group.required && isEmpty(group); });
    return lacking.length ? lacking[0].name : open.quote.missing;
  }

  function contents(quote) {
    if (quote.contains.length) {
      return "Contains " + quote.contains.join(", ") + (quote.complete ? "." : ", and perhaps more: please ask.");
    }
    return quote.complete ? "The menu lists no allergens in this." : "For allergens, please ask the staff.";
  }

  function heading(item, quote) {
    var name = open.change.item;
    return [
      item && item.picture && menu.picture(item),
      make("div", "what", [
        make("h2", "", [make("span", "", name ? page.capital(name) : "For the whole order")].concat(
          (item ? item.tags : []).map(function (tag) { return make("span", "tag", tag); })
        )),
        item && item.description && make("p", "", page.capital(item.description)),
        quote.contains && make("p", quote.contains.length ? "contains some" : "contains", contents(quote))
      ])
    ];
  }

  function commit(quantity) {
    var mine = open, change = copy(open.change);
    change.quantity = quantity;
    change.note = note.value;
    onCommit(change, function () { if (open === mine) { close(); } });
  }

  function actions() {
    var change = open.change, lacking = missing(), isNew = change.item && change.place === null;
    var label = lacking ? "Choose " + lacking : (isNew ? "Add" : "Update") + (open.quote.price ? " \u00b7 " + open.quote.price : "");
    var done = page.button("primary commit", label, function () { commit(change.quantity); });
    done.disabled = Boolean(lacking);
    return [
      page.button("", "Back", close),
      change.place !== null && page.button("danger", change.cups ? "Remove one" : "Remove", function () { commit(0); }),
      change.item && !change.cups && stepper("quantity", change.quantity, 1, MOST_CUPS, function (next) {
        change.quantity = next;
        requote();
      }),
      done
    ];
  }

  function draw() {
    if (!open) { return; }
    var groups = menu.groupsOf(open.change.item), key = [open, menu.version, menu.soldOut];
    page.draw("editor-heading", [open.change.item, open.quote, menu.version], function () {
      return heading(menu.item(open.change.item), open.quote);
    });
    page.draw("editor-cups", key, function () { return [open.cups > 1 && cupsSection()]; });
    page.draw("editor-groups", key, function () { return groups.map(groupSection); });
    page.show("editor-extras", open.change.item);
    page.show("editor-refuse", !open.refusing && groups.some(canRefuse));
    page.draw("editor-actions", key, actions);
    scrolling.refresh();
  }

  function begin(change, cups, text) {
    open = {change: change, cups: cups, quote: {}, refusing: false};
    note.value = text;
    requote();
    page.find("choices").scrollTop = 0;
    page.find("choices").focus({preventScroll: true});
    page.find("editor").scrollIntoView({block: "nearest"});
  }

  function close() {
    var wasOpen = open;
    open = null;
    note.value = "";
    if (wasOpen) { onChange(); }
  }

  /* `visit` names the customer whose standing wishes are chosen from the start. */
  function add(item, visit) {
    page.once();
    page.request(API + "new-line", {item: item, visit: visit}, function (error, line) {
      if (error) { return page.notice(error.message); }
      begin({item: item, place: null, cups: null, quantity: 1, chosen: line.chosen}, 0, "");
    });
  }

  function edit(line, place) {
    page.once();
    begin({item: line.item, place: place, cups: null, quantity: line.quantity, chosen: copy(line.chosen)}, line.quantity, line.note);
  }

  function editOptions(chosen) {
    begin({item: "", place: null, cups: null, quantity: 1, chosen: copy(chosen)}, 0, "");
  }

  /* `commit` gets the change, and a function to call once it is taken. `changed` must draw the page. */
  function mount(element, commitChange, changed) {
    onCommit = commitChange;
    onChange = changed;
    note = make("input", "", "", {
      id: "editor-note", dir: "auto", maxlength: 200, autocomplete: "off",
      placeholder: "A note, such as \u201cextra hot\u201d", "aria-label": "A note for the barista"
    });
    var refuse = page.button("", "Leave something out", function () {
      open.refusing = true;
      page.find("choices").scrollTop = 0;
      onChange();
    }, {id: "editor-refuse"});
    page.fill(element, [
      make("div", "", [make("div", "", "", {id: "editor-heading"}), make("div", "", "", {id: "editor-cups"})], {id: "editor-top"}),
      scrolling.wrap("choices", "Options", [
        make("div", "", "", {id: "editor-groups"}),
        make("div", "", [note, refuse], {id: "editor-extras"})
      ]),
      make("div", "", "", {id: "editor-actions"})
    ]);
  }

  return {
    mount: mount, draw: draw, add: add, edit: edit, editOptions: editOptions, close: close,
    isOpen: function () { return Boolean(open); }
  };
}());
