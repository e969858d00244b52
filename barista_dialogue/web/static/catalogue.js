/* The menu to browse: categories, a search and a filter for diet. ES5 only. */
var catalogue = (function () {
  "use strict";

  var make = page.make;
  // No item is over four taps away: the category, two of a range and "More", and the item itself.
  // A category that is not listed takes a tap more, and so is cut into shorter ranges.
  var PAGE = {plain: 9, pictured: 8}, ROWS = {plain: 3, pictured: 2};
  var PAGER = 52, MARGINS = 10, TALLEST = 220;  // in pixels
  var ROOM = 9, LISTED = 7;  // of more categories than there is room for, only the first are listed
  var MOST_FOUND = 60;
  var view, onPick, field, isKiosk;

  function sortKey(item) {
    var name = item.name.normalize ? item.name.normalize("NFD") : item.name;
    return name.replace(/[\u0300-\u036f]/g, "").toLowerCase();
  }

  /* How many letters tell two neighbours apart. */
  function telling(first, second) {
    var length = 0;
    while (second && length < first.length && first[length] === second[length]) { length += 1; }
    return length + 1;
  }

  /* Like a dictionary's volumes. Each ends where its label is shortest, within its second half. */
  function ranges(items, most) {
    var sorted = items.slice().sort(function (a, b) { return sortKey(a) < sortKey(b) ? -1 : 1; });
    var keys = sorted.map(sortKey), found = [], start = 0;
    function label(place, neighbour) {
      return page.capital(keys[place].slice(0, telling(keys[place], keys[neighbour])).trim());
    }
    while (start < keys.length) {
      var end = Math.min(start + most, keys.length);
      for (var cut = end - 1; end < keys.length && cut >= start + most / 2; cut -= 1) {
        if (telling(keys[cut], keys[cut - 1]) < telling(keys[end], keys[end - 1])) { end = cut; }
      }
      var from = label(start, start - 1), to = label(end - 1, end);
      found.push({label: from === to ? from : from + "\u2013" + to, items: sorted.slice(start, end)});
      start = end;
    }
    return found;
  }

  function tile(item, pictured) {
    var lack = menu.lack(item);
    var element = page.button(lack ? "tile gone" : "tile", [
      pictured && menu.picture(item),
      make("span", "name", page.capital(item.name)),
      make("span", "price", lack || item.price),
      item.tags.length && make("span", "tags", item.tags.join(" \u00b7 ")),
      item.recommended && !lack && make("span", "star", "\u2605", {role: "img", "aria-label": "recommended"})
    ], function () { onPick(item.name); });
    element.disabled = Boolean(lack);
    return element;
  }

  function change(how) {
    return function () {
      how();
      page.find("tiles").scrollTop = 0;
      draw();
    };
  }

  function suits(item) {
    return view.diets.every(function (diet) { return item.diets.indexOf(diet) >= 0; });
  }

  /* Those whose names fit come before those that only their tags or description do. */
  function search(items, words) {
    var named = items.filter(function (item) { return page.matches(words, [item.name].concat(item.aliases)); });
    var begins = named.filter(function (item) { return (" " + sortKey(item)).indexOf(" " + words.toLowerCase()) >= 0; });
    var described = items.filter(function (item) {
      return page.matches(words, [item.name, item.category, item.description].concat(item.tags));
    });
    return begins.concat(named, described).filter(function (item, place, all) { return all.indexOf(item) === place; });
  }

  function drawDiets() {
    var count = view.diets.length;
    page.draw("diet", [menu.diets.length, view.filtering, count], function () {
      return [menu.diets.length && page.toggle("tool", count ? "Diet (" + count + ")" : "Diet", view.filtering, change(function () {
        view.filtering = !view.filtering;
        view.diets = [];
      }))];
    });
    page.show("diets", view.filtering);
    page.draw("diets", [menu.diets, view.diets], function () {
      return menu.diets.map(function (diet) {
        var on = view.diets.indexOf(diet) >= 0;
        return page.toggle("pill", page.capital(diet), on, change(function () {
          view.diets = view.diets.filter(function (other) { return other !== diet; }).concat(on ? [] : diet);
        }));
      }).concat(make("p", "hint", "As they come, going by the menu. Please tell us of any allergy."));
    });
  }

  function categoryButton(className, name, on) {
    return page.toggle(className, page.capital(name), on, change(function () {
      view.category = name;
      view.range = 0;
      view.choosing = false;
      endSearch();
    }));
  }

  /* Returns the items of the category and range that are chosen. */
  function drawIndex(items, names, kind, searching) {
    var category = names.indexOf(view.category) >= 0 ? view.category : names[0];
    var own = items.filter(function (item) { return item.category === category; });
    var listed = names.length > ROOM ? names.slice(0, LISTED) : names, isListed = listed.indexOf(category) >= 0;
    var pages = isListed ? 2 : 1, elsewhere = searching || view.choosing;
    var parts = own.length > (pages + 1) * PAGE[kind] && !elsewhere ? ranges(own, pages * PAGE[kind]) : [];
    var range = Math.min(view.range, parts.length - 1);
    page.draw("categories", [names, category, searching, view.choosing], function () {
      return listed.concat(isListed || !category ? [] : category).map(function (name) {
        return categoryButton("", name, name === category && !elsewhere);
      }).concat(listed !== names && page.toggle("all", "All categories", view.choosing, change(function () {
        view.choosing = true;
        endSearch();
      })));
    });
    page.draw("ranges", [parts.map(function (part) { return part.label; }), range], function (data) {
      return data[0].map(function (label, place) {
        return page.toggle("pill", label, place === range, change(function () { view.range = place; }));
      });
    });
    return parts.length ? parts[range].items : own;
  }

  /* On the tablet a page holds a fixed number of tiles, whatever the font and the names. */
  function fit(kind) {
    var tiles = [].slice.call(page.find("tiles").querySelectorAll(".tile"));
    var room = page.find("tiles-frame").clientHeight - (tiles.length > PAGE[kind] ? PAGER : 0);
    var height = Math.min(Math.floor(room / ROWS[kind]) - MARGINS, TALLEST) + "px";
    tiles.forEach(function (one) { one.style.height = height; });
  }

  function draw() {
    var words = field.value.trim();
    var pictured = !view.typing && menu.items.some(function (item) { return item.picture; });
    var kind = pictured ? "pictured" : "plain";
    var key = JSON.stringify([view, words, menu.version, menu.soldOut, menu.outOfHours]);
    page.show("search-keys", view.typing);
    page.draw("search-end", Boolean(words || view.typing), function (searching) {
      return [searching && page.button("tool", "Close", change(endSearch))];
    });
    drawDiets();
    page.draw("tiles", key, function () {
      var suited = menu.items.filter(suits);
      var names = menu.categories.filter(function (name) {
        return suited.some(function (item) { return item.category === name; });
      });
      var browsed = drawIndex(suited, names, kind, Boolean(words || view.typing));
      if (view.choosing) {
        page.find("tiles").className = "list";
        return names.map(function (name) { return categoryButton("category", name, false); });
      }
      var items = words ? search(suited, words) : browsed;
      var hint = items.length > MOST_FOUND ? "There are more. Type more of the name." :
        !items.length && menu.items.length && "Nothing on the menu fits that.";
      page.find("tiles").className = "list " + kind;
      return items.slice(0, MOST_FOUND).map(function (item) { return tile(item, pictured); })
        .concat(hint && make("p", "hint", hint));
    });
    if (isKiosk && !(view.typing || view.filtering)) { fit(kind); }
    scrolling.refresh();
  }

  function endSearch() {
    field.value = "";
    field.blur();
    view.typing = false;
  }

  function reset() {
    view = {category: "", range: 0, diets: [], filtering: false, typing: false, choosing: false};
    endSearch();
    page.find("tiles").scrollTop = 0;
  }

  /* A kiosk has keys on the page in place of the device's, which would hide what is found. */
  function mount(element, pick, kiosk) {
    onPick = pick;
    isKiosk = kiosk;
    field = make("input", "", "", {
      id: "menu-search", type: "text", maxlength: 60, autocomplete: "off", spellcheck: false,
      placeholder: "Search the menu", "aria-label": "Search the menu", inputmode: kiosk ? "none" : "search"
    });
    field.oninput = change(function () {
      view.typing = kiosk;
      view.choosing = false;
    });
    field.onclick = field.oninput;
    page.fill(element, [
      scrolling.wrap("categories", "Categories"),
      make("div", "shelves", [
        make("div", "tools", [field, make("span", "", "", {id: "search-end"}), make("span", "", "", {id: "diet"})], {id: "tools"}),
        make("div", "pills", "", {id: "diets"}),
        make("div", "pills", "", {id: "ranges"}),
        scrolling.wrap("tiles", "Items"),
        make("div", "keys", kiosk ? keyboard.rows("words", field) : [], {id: "search-keys"})
      ])
    ]);
    reset();
  }

  return {mount: mount, draw: draw, reset: reset, endSearch: endSearch};
}());
