/* What all pages share. ES5 only. Text reaches a page through textContent, and never as HTML. */
var page = (function () {
  "use strict";

  var token = (/[?&]token=([\w-]*)/.exec(location.search) || [])[1];
  var drawn = {};
  var noticeTimer, acted = false;

  function find(id) {
    return document.getElementById(id);
  }

  /* `content` is a text, or a list of elements in which false and null are skipped. */
  function fill(element, content) {
    element.textContent = Array.isArray(content) ? "" : content;
    if (Array.isArray(content)) {
      content.filter(Boolean).forEach(function (child) { element.appendChild(child); });
    }
    return element;
  }

  function set(element, attributes) {
    Object.keys(attributes || {}).forEach(function (name) { element.setAttribute(name, attributes[name]); });
    return element;
  }

  function make(tag, className, content, attributes) {
    var element = document.createElement(tag);
    element.className = className;
    return fill(set(element, attributes), content);
  }

  function button(className, content, onPress, attributes) {
    var element = make("button", className, content, attributes);
    element.type = "button";
    element.onclick = onPress;
    return element;
  }

  /* A button that is on or off. */
  function toggle(className, content, on, onPress) {
    return button(className + (on ? " on" : ""), content, onPress, {"aria-pressed": on});
  }

  function buttonsIn(element) {
    return [].slice.call(element.querySelectorAll("button:enabled"));
  }

  function nameOf(control) {
    return control.getAttribute("aria-label") || control.textContent;
  }

  /* Redraws only when `data` has changed, so that no button is replaced under a finger. The focus stays. */
  function draw(id, data, build) {
    var key = JSON.stringify(data), element = find(id), focused = document.activeElement;
    if (drawn[id] === key) { return; }
    drawn[id] = key;
    var place = buttonsIn(element).indexOf(focused);
    var buttons = buttonsIn(fill(element, build ? build(data) : data));
    if (place >= 0 && buttons.length) {
      var same = buttons.filter(function (one) { return nameOf(one) === nameOf(focused); });
      (same.length === 1 ? same[0] : buttons[Math.min(place, buttons.length - 1)]).focus({preventScroll: true});
    }
  }

  function show(id, visible) {
    find(id).hidden = !visible;
  }

  function capital(text) {
    return text.charAt(0).toUpperCase() + text.slice(1);
  }

  /* Whether each word of a search is somewhere in these texts, whatever the case and accents. */
  function matches(search, texts) {
    function plain(text) {
      return (text.normalize ? text.normalize("NFD") : text).replace(/[\u0300-\u036f]/g, "").toLowerCase();
    }
    var all = plain(texts.join(" "));
    return plain(search).split(/\s+/).every(function (word) { return all.indexOf(word) >= 0; });
  }

  function lineParts(line) {
    return [
      make("span", "quantity", line.quantity + "\u00d7"),
      make("span", "what", [
        make("span", "item", capital(line.item)),
        line.details.length && make("span", "options", line.details.join(", ")),
        line.note && make("span", "note", line.note)
      ])
    ];
  }

  /* For a link or a picture, which can send no header. */
  function address(path, name, value) {
    return path + "?" + name + "=" + encodeURIComponent(value) + (token ? "&token=" + token : "");
  }

  /* A GET, or with a body a POST. `done` gets an error with `status` and `message`, or the JSON. */
  function request(path, body, done, seconds) {
    var call = new XMLHttpRequest();
    call.open(body ? "POST" : "GET", path);
    call.timeout = 1000 * (seconds || 4);
    if (token) { call.setRequestHeader("Authorization", "Bearer " + token); }
    if (body) { call.setRequestHeader("Content-Type", "application/json"); }
    call.onloadend = function () {
      var answer = null;
      try {
        answer = JSON.parse(call.responseText);
      } catch (ignored) {
        // No answer, or a proxy's error page.
      }
      if (answer && call.status < 300) { return done(null, answer); }
      done({
        status: call.status,
        message: answer && answer.error ? capital(answer.error) + "." : "No answer from the robot."
      });
    };
    call.send(body ? JSON.stringify(body) : null);
  }

  /* Asks again and again, one request at a time. The function returned asks at once. */
  function poll(path, milliseconds, done, seconds) {
    var timer, busy = false, again = false;
    function ask() {
      clearTimeout(timer);
      again = busy;
      if (busy) { return; }
      busy = true;
      request(path, null, function (error, answer) {
        busy = false;
        timer = setTimeout(ask, again ? 0 : milliseconds);
        done(error, answer);
      }, seconds);
    }
    ask();
    return ask;
  }

  /* A passing message, perhaps with a button. Without a text it takes the last one away. */
  function notice(text, extra) {
    clearTimeout(noticeTimer);
    fill(find("notice"), text ? [make("span", "", text), extra] : []);
    show("notice", text);
    if (text) { noticeTimer = setTimeout(function () { notice(); }, 8000); }
  }

  /* The press that is being handled must count once, so the rest of a double click is dropped. */
  function once() {
    acted = true;
  }

  document.addEventListener("click", function (event) {
    acted = acted && event.detail > 1;
    if (acted) { event.stopPropagation(); event.preventDefault(); }
  }, true);

  return {
    find: find, fill: fill, make: make, button: button, toggle: toggle, draw: draw, show: show,
    capital: capital, matches: matches, lineParts: lineParts, address: address,
    request: request, poll: poll, notice: notice, once: once
  };
}());
