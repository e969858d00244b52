/* What both pages share. ES5 only. Text reaches a page through textContent, and never as HTML. */
var page = (function () {
  "use strict";

  var token = (/[?&]token=([\w-]*)/.exec(location.search) || [])[1];
  var drawn = {};
  var noticeTimer;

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

  function make(tag, className, content) {
    var element = document.createElement(tag);
    element.className = className;
    return fill(element, content);
  }

  function button(className, content, onPress) {
    var element = make("button", className, content);
    element.type = "button";
    element.onclick = onPress;
    return element;
  }

  /* Redraws only when `data` has changed, so that no button is replaced under a finger. */
  function draw(id, data, build) {
    var key = JSON.stringify(data);
    if (drawn[id] !== key) {
      drawn[id] = key;
      fill(find(id), build ? build(data) : data);
    }
  }

  function show(id, visible) {
    find(id).hidden = !visible;
  }

  function capital(text) {
    return text.charAt(0).toUpperCase() + text.slice(1);
  }

  function values(options) {
    return Object.keys(options).reduce(function (all, group) { return all.concat(options[group]); }, []);
  }

  /* A value, with its count if the line has several. */
  function counted(line, value) {
    var several = line.counts && Object.keys(line.counts).indexOf(value) >= 0;
    return several ? line.counts[value] + "\u00a0\u00d7\u00a0" + value : value;
  }

  function optionValues(line) {
    return values(line.options).map(function (value) { return counted(line, value); })
      .concat(line.without.map(function (group) { return "no " + group; }));
  }

  /* The options of a whole order, such as "Take away". */
  function orderOptions(options) {
    return capital(values(options).join(", "));
  }

  function orderLine(line, extra) {
    var options = optionValues(line).filter(function (one) { return one !== line.note; }).join(", ");
    return make("li", "line", [
      make("span", "quantity", line.quantity + "\u00d7"),
      make("div", "what", [
        make("div", "item", capital(line.item)),
        options && make("div", "options", options),
        line.note && make("div", "note", line.note)
      ]),
      extra
    ]);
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

  return {
    find: find, fill: fill, make: make, button: button, draw: draw, show: show, capital: capital,
    counted: counted, optionValues: optionValues, orderOptions: orderOptions, orderLine: orderLine,
    request: request, poll: poll, notice: notice
  };
}());
