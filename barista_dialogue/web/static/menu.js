/* The menu, and what of it cannot be had just now. ES5 only. */
var menu = (function () {
  "use strict";

  var self = {categories: [], diets: [], items: [], groups: [], offers: [], version: 0, soldOut: [], outOfHours: []};
  var loaded = "";

  /* Fetches it whenever the web node has restarted, since the file may have changed. */
  self.follow = function (run) {
    if (run === loaded) { return; }
    loaded = run;
    page.request("/tablet/api/menu", null, function (error, answer) {
      loaded = error ? "" : loaded;
      Object.keys(answer || {}).forEach(function (key) { self[key] = answer[key]; });
      self.version += 1;
    }, 20);
  };

  self.item = function (name) {
    return self.items.filter(function (item) { return item.name === name; })[0];
  };

  /* Those of an item or, without one, of the whole order. */
  self.groupsOf = function (name) {
    if (!name) { return self.groups.filter(function (group) { return group.whole_order; }); }
    return (self.item(name) || {offers: []}).offers.map(function (place) { return self.offers[place]; });
  };

  /* Why an item or a value cannot be had, if it cannot. */
  self.lack = function (entry) {
    if (entry.sold_out || self.soldOut.indexOf(entry.name) >= 0) { return "Sold out"; }
    return entry.offers && self.outOfHours.indexOf(entry.name) >= 0 ? "Not at this hour" : "";
  };

  self.picture = function (item) {
    var source = item.picture ? page.address("/tablet/api/picture", "item", item.name) : "/static/icon.svg";
    return page.make("img", item.picture ? "picture" : "picture none", "", {src: source, alt: ""});
  };

  return self;
}());
