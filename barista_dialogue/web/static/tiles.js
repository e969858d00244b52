/* The tablet's menu: a tile for each item, and for each option of the order and of its last line that has any. */
var tiles = (function () {
  "use strict";

  var LONG = 36;  // A longer list is shown a letter at a time.
  var KINDS = {drink: "Drinks", snack: "Snacks"};
  var menu = {items: [], groups: [], offers: []};
  var version = 0, tab = "", letter = "";
  var shown;

  function initial(item) {
    var first = item.name.charAt(0).toUpperCase();
    first = first.normalize ? first.normalize("NFD").charAt(0) : first;
    return /[A-Z\u0391-\u042f]/.test(first) ? first : "#";
  }

  function named(list, name) {
    return list.filter(function (one) { return one.name === name; })[0];
  }

  function itemsOf(kind) {
    return menu.items.filter(function (item) { return item.kind === kind; });
  }

  function tile(className, entry, label, kind) {
    var gone = entry.sold_out || shown.state.sold_out.indexOf(entry.name) >= 0 ? "Sold out" :
      kind === "item" && shown.state.out_of_hours.indexOf(entry.name) >= 0 ? "Not at this hour" : "";
    var element = page.button(className + (gone ? " gone" : ""), [
      page.make("span", "name", page.capital(label)),
      page.make("span", "price", gone || entry.price)
    ], function () { shown.tap(kind, entry.name); });
    element.disabled = Boolean(gone);
    return element;
  }

  function optionRows(line, groups) {
    return groups.map(function (group) {
      var chosen = [].concat(line.options[group.name]);
      return page.make("div", "group", [
        page.make("h3", "", page.capital(group.name)),
        page.make("div", "values", group.values.map(function (value) {
          var on = chosen.indexOf(value.name) >= 0;
          return tile(on ? "chip on" : "chip", value, on ? page.counted(line, value.name) : value.name, "option");
        }))
      ]);
    });
  }

  function switcher(label, className, on, choose) {
    return page.button(className + (on ? " current" : ""), label, function () {
      choose();
      page.find("tiles").scrollTop = 0;
      draw(shown.reply, shown.state, shown.tap);
    });
  }

  function drawTabs(line, hasOrderOptions) {
    var tabs = Object.keys(KINDS).filter(function (kind) { return itemsOf(kind).length; });
    if (line) { tabs.push("options"); }
    if (hasOrderOptions) { tabs.push("order"); }
    if (tabs.indexOf(tab) < 0) { tab = tabs[0]; }
    page.draw("tabs", [tabs, tab, line && line.item], function () {
      return tabs.map(function (name) {
        var label = KINDS[name] || (name === "order" ? "Whole order" : "Customise your " + line.item);
        return switcher(label, name === "options" ? "wordy" : "", name === tab, function () {
          tab = name;
          letter = "";
        });
      });
    });
  }

  /* Returns the items to show. */
  function drawLetters(items) {
    var letters = items.length <= LONG ? [] : items.map(initial).sort().filter(function (one, at, all) {
      return one !== all[at - 1];
    });
    if (letters.indexOf(letter) < 0) { letter = letters[0]; }
    page.draw("letters", [letters, letter], function () {
      return letters.map(function (one) {
        return switcher(one, "", one === letter, function () { letter = one; });
      });
    });
    return items.filter(function (item) { return !letter || initial(item) === letter; });
  }

  function groupsOf(line) {
    var item = line && named(menu.items, line.item);
    return (item ? item.offers : []).map(function (place) { return menu.offers[place]; });
  }

  function draw(reply, state, tap) {
    var line = reply.order.filter(function (one) { return groupsOf(one).length; }).pop();
    var ofOrder = menu.groups.filter(function (group) { return group.whole_order; });
    shown = {reply: reply, state: state, tap: tap};
    drawTabs(line, reply.order.length && ofOrder.length);
    var items = drawLetters(itemsOf(tab));
    var chosen = {options: line, order: {options: reply.order_options}}[tab];
    page.draw("tiles", [version, tab, letter, state.sold_out, state.out_of_hours, chosen], function () {
      return chosen ? optionRows(chosen, tab === "order" ? ofOrder : groupsOf(line)) : items.map(function (one) {
        return tile("tile", one, one.name, "item");
      });
    });
  }

  function reset() {
    tab = letter = "";
    page.find("tiles").scrollTop = 0;
  }

  function load(answer) {
    menu = answer;
    version += 1;
  }

  return {draw: draw, reset: reset, load: load};
}());
