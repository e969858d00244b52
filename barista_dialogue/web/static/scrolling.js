/* A list that says when there is more of it, and can be paged by taps. ES5 only. */
var scrolling = (function () {
  "use strict";

  var lists = [];

  /* The first row that is cut off comes to the top. */
  function pageDown(list) {
    var box = list.getBoundingClientRect();
    var cut = [].slice.call(list.querySelectorAll("button, input, h3")).map(function (part) {
      return part.getBoundingClientRect();
    }).filter(function (part) { return part.bottom > box.bottom + 1 && part.top > box.top + box.height / 3; })[0];
    list.scrollTop += cut ? Math.min(cut.top, box.bottom) - box.top - 4 : box.height;
    refresh();
  }

  function wrap(id, label, content) {
    var list = page.make("div", "list", content || [], {id: id, role: "group", "aria-label": label, tabindex: 0});
    var up = page.button("up", "\u25b2", function () {
      list.scrollTop -= list.clientHeight * 0.9;
      refresh();
    }, {"aria-label": "Scroll up: " + label});
    var down = page.button("down", "More \u25bc", function () { pageDown(list); });
    var bar = page.make("div", "pager", [up, down]);
    lists.push({list: list, up: up, down: down, bar: bar});
    list.onscroll = refresh;
    return page.make("div", "scrolling", [list, bar], {id: id + "-frame"});
  }

  function refresh() {
    lists.forEach(function (one) {
      var hidden = one.list.scrollHeight - one.list.clientHeight;
      one.bar.hidden = hidden <= one.bar.offsetHeight + 4;
      one.up.disabled = one.list.scrollTop < 1;
      one.down.disabled = one.list.scrollTop > one.list.scrollHeight - one.list.clientHeight - 5;
    });
  }

  return {wrap: wrap, refresh: refresh};
}());
