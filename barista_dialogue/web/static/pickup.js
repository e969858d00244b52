/* The pick-up display: numbers only. ES5, for a television's browser. */
(function () {
  "use strict";

  var FEW = 12, MOST = 30;
  var failures = 0;

  function list(id, numbers) {
    page.find(id).className = numbers.length > FEW ? "many" : "";
    page.draw(id, numbers, function () {
      return numbers.slice(0, MOST).map(function (number, place) {
        return page.make("li", id === "ready" && !place ? "latest" : "", number);
      }).concat(numbers.length > MOST && page.make("li", "rest", "and " + (numbers.length - MOST) + " more"));
    });
  }

  page.poll("/pickup/api/numbers", 1000, function (error, numbers) {
    failures = error ? failures + 1 : 0;
    page.show("trouble", failures > 1);
    if (numbers) {
      list("making", numbers.making);
      list("ready", numbers.ready);
    }
  }, 10);
}());
