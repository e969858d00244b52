/* The order so far. A tap on any line opens it in the editor. ES5 only. */
var basket = (function () {
  "use strict";

  var make = page.make, count = 0;

  function row(line, place, editable) {
    var parts = page.lineParts(line).concat(make("span", "end", [
      make("span", "amount", line.price),
      editable && make("span", "link", line.missing ? "Choose" : "Edit")
    ]));
    return editable ? page.button("line", parts, function () { editor.edit(line, place); }) : make("div", "line", parts);
  }

  function optionsRow(order, editable) {
    var chosen = page.capital(order.options.join(", "));
    if (!(editable && order.lines.length && menu.groupsOf("").length)) {
      return chosen && make("div", "line", [make("span", "what", chosen)]);
    }
    var unchosen = menu.groupsOf("").map(function (group) { return group.name; }).join(", ");
    return page.button("line", [
      make("span", "what", chosen || page.capital(unchosen)),
      make("span", "link", order.missing || !chosen ? "Choose" : "Edit")
    ], function () { editor.editOptions(order.chosen); });
  }

  function draw(order, editable) {
    var key = [order, editable, menu.version];
    page.draw("lines", key, function () {
      return order.lines.map(function (line, place) { return row(line, place, editable); })
        .concat(!order.lines.length && make("p", "hint", "Nothing yet"));
    });
    page.draw("order-options", key, function () { return [optionsRow(order, editable)]; });
    page.draw("total", order.total, function (total) {
      return total && [make("span", "", "Total"), make("span", "", total)];
    });
    scrolling.refresh();
    // A line that has just been added to a long order has to be seen.
    if (count && order.lines.length > count) { page.find("lines").scrollTop = page.find("lines").scrollHeight; }
    count = page.find("lines").clientHeight ? order.lines.length : count;
  }

  function mount(element) {
    page.fill(element, [
      scrolling.wrap("lines", "The order"),
      make("div", "", "", {id: "order-options"}),
      make("div", "", "", {id: "total"})
    ]);
  }

  return {mount: mount, draw: draw, EMPTY: {lines: [], options: [], chosen: {}, missing: "", total: ""}};
}());
