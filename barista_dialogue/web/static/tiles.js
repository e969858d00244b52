/* The tablet's menu: a tile for each item, and for each option of the last line that has options. */
var tiles = (function () {
  "use strict";

  var LONG = 36;  // A longer list is shown a letter at a time.
  var KINDS = {drink: "Drinks", snack: "Snacks"};
  var menu = {items: [], groups: []};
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

  function tile(className, entry, price, kind) {
    var gone = entry.sold_out || shown.soldOut.indexOf(entry.name) >= 0;
    var element = page.button(className + (gone ? " gone" : ""), [
      page.make("span", "name", page.capital(entry.name)),
      page.make("span", "price", gone ? "Sold out" : price)
    ], function () { shown.tap(kind, entry.name); });
    element.disabled = gone;
    return element;
  }

  function optionRows(line, groups) {
    return groups.map(function (group) {
      var chosen = [].concat(line.options[group.name]);
      return page.make("div", "group", [
        page.make("h3", "", page.capital(group.name)),
        page.make("div", "values", group.values.map(function (value) {
          var on = chosen.indexOf(value.name) >= 0 ? " on" : "";
          return tile("chip" + on, value, value.price && "+" + value.price, "option");
        }))
      ]);
    });
  }

  function switcher(label, on, choose) {
    return page.button(on ? "current" : "", label, function () {
      choose();
      page.find("tiles").scrollTop = 0;
      draw(shown.order, shown.soldOut, shown.tap);
    });
  }

  function drawTabs(line, groups) {
    var tabs = Object.keys(KINDS).filter(function (kind) { return itemsOf(kind).length; });
    if (groups.length) { tabs.push("options"); }
    if (tabs.indexOf(tab) < 0) { tab = tabs[0]; }
    page.draw("tabs", [tabs, tab, line && line.item], function () {
      return tabs.map(function (name) {
        var label = KINDS[name] || "Customise your " + line.item;
        return switcher(label, name === tab, function () { tab = name; letter = ""; });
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
        return switcher(one, one === letter, function () { letter = one; });
      });
    });
    return items.filter(function (item) { return !letter || initial(item) === letter; });
  }

  function groupsOf(line) {
    var item = line && named(menu.items, line.item);
    return (item ? item.groups : []).map(function (name) { return named(menu.groups, name); });
  }

  function draw(order, soldOut, tap) {
    var line = order.filter(function (one) { return groupsOf(one).length; }).pop();
    var groups = groupsOf(line);
    shown = {order: order, soldOut: soldOut, tap: tap};
    drawTabs(line, groups);
    var items = drawLetters(itemsOf(tab));
    page.draw("tiles", [version, tab, letter, soldOut, tab === "options" && line], function () {
      return tab === "options" ? optionRows(line, groups) : items.map(function (one) {
        return tile("tile", one, one.price, "item");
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
