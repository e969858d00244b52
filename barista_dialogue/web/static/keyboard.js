/* Keys on the page, for a name or a code. The field also takes the device's own keyboard. */
var keyboard = (function () {
  "use strict";

  var LAYOUTS = {
    name: {hint: "Your name", rows: ["QWERTYUIOP", "ASDFGHJKL'", "ZXCVBNM-"]},
    code: {hint: "Your participant code", rows: ["1234567890", "QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM-"]}
  };
  var field = page.find("entry-text");
  var purpose = "";

  function key(character) {
    return page.button("key", character, function () {
      var small = purpose === "name" && /[^\s'-]$/.test(field.value);
      if (field.value.length < field.maxLength) {
        field.value += small ? character.toLowerCase() : character;
      }
    });
  }

  function rows(name) {
    var made = (name ? LAYOUTS[name].rows : []).map(function (row) {
      return row.split("").map(key);
    });
    if (name) {
      made[made.length - 1].push(
        page.button("key wide", "Space", function () { field.value += " "; }),
        page.button("key wide", "Delete", function () {
          field.value = field.value.replace(/([\ud800-\udbff][\udc00-\udfff]|[\s\S])$/, "");
        })
      );
    }
    return made.map(function (row) { return page.make("div", "row", row); });
  }

  function clear() {
    field.value = "";
    field.blur();
  }

  /* `name` is "name", "code", or "" for no keyboard. What was typed stays while it is the same. */
  function open(name) {
    if (name !== purpose) {
      purpose = name;
      clear();
      field.placeholder = name && LAYOUTS[name].hint;
      field.setAttribute("aria-label", field.placeholder);
    }
    page.draw("keys", name, rows);
    page.show("keyboard", name);
    page.show("entry-back", name === "code");
  }

  return {field: field, open: open, clear: clear};
}());
