/* The customer's page. ES5 only. It draws the state that it polls, and posts what is touched. */
(function () {
  "use strict";

  var API = "/tablet/api/";
  var ORDERING = ["order", "usual", "more", "confirmation"];
  var ANSWERS = ["yes", "no", "option", "item", "start"];
  var PATIENCE = 5000;  // for the reply to a tap
  var SETTLING = 350;  // in which a double tap's second half must not answer the next question
  var NO_REPLY = {turn: 0, text: "", expects: "order", order: [], order_options: {}, usual: [], choices: []};

  var state = {visit: "", sold_out: [], out_of_hours: []};
  var trouble = null, failures = 0, menuRun = "";
  var kept = {visit: "", reply: null};  // outlasts a restart of the web node, which hears no repeat
  var checkingIn = 0;  // the timer that closes the keyboard for a code
  var lock = {turn: "", timer: 0};

  function reply() {
    return (!trouble && !state.paused && state.visit && kept.reply) || NO_REPLY;
  }

  function hold(milliseconds, className, then) {
    clearTimeout(lock.timer);
    page.find("screen").className = className;
    lock.timer = setTimeout(function () {
      page.find("screen").className = "";
      if (then) { then(); }
    }, milliseconds);
  }

  function post(route, body, done) {
    page.notice();
    page.request(API + route, body, function (error) {
      if (error) {
        hold(0, "");
        page.notice(error.message);
      } else if (done) {
        done();
      }
      refresh();
    });
  }

  function tap(kind, value) {
    hold(PATIENCE, "waiting", function () {
      if (kind !== "start") { page.notice("No answer yet. Please try again, or tell me."); }
    });
    post("tap", {visit: state.visit, turn: reply().turn, kind: kind, value: value || ""});
  }

  function checkIn(open) {
    clearTimeout(checkingIn);
    checkingIn = open ? setTimeout(function () { checkIn(false); }, 60000) : 0;
    draw();
  }

  /* The way forward is green. Consent has none, nor has a check, which may be about cancelling. */
  function choiceButton(choice) {
    var expects = reply().expects;
    var neutral = expects === "consent" || expects === "check";
    var forward = !neutral && choice.kind === (expects === "more" ? "no" : "yes");
    return page.button(forward ? "primary" : "", page.capital(choice.label), function () {
      tap(choice.kind, choice.value);
    });
  }

  function finishButton(className, label) {
    return page.button(className, label, function () { post("finish", {visit: state.visit}); });
  }

  function isAnswer(choice) {
    return ANSWERS.indexOf(choice.kind) >= 0;
  }

  /* `placed` stays true while the order is being changed, and after it is cancelled. */
  function isSettled(now) {
    return now.placed && now.order.length > 0 && (now.expects === "nothing" || now.expects === "consent");
  }

  function closure() {
    if (trouble && (trouble.status === 401 || trouble.status === 403)) {
      return ["Please order at the counter", "Staff: this screen needs its address again."];
    }
    if (trouble) { return ["No connection", "I keep trying. Please order at the counter for now."]; }
    if (!state.online) { return ["One moment", "I'm starting up. You can also order at the counter."]; }
    return state.paused ? ["I'm taking a break", "Please order at the counter."] : null;
  }

  function drawBasket(now, ordering) {
    var usual = now.expects === "usual" && !now.order.length;
    page.draw("basket-title", usual ? "Your usual" : isSettled(now) ? "Order placed" : "Your order");
    page.draw("lines", [usual ? now.usual : now.order, ordering && !usual], function (data) {
      return data[0].map(function (line, place) {
        var remove = data[1] && page.button("remove", "\u00d7", function () { tap("remove", String(place)); });
        if (remove) { remove.setAttribute("aria-label", "Remove " + line.item); }
        return page.orderLine(line, remove);
      }).concat(!data[0].length && page.make("li", "empty", "Nothing yet"));
    });
    page.draw("order-options", page.orderOptions(now.order.length ? now.order_options : {}));
    page.draw("total", (now.order.length && now.total) || "", function (total) {
      return total && [page.make("span", "", "Total"), page.make("span", "", total)];
    });
  }

  function drawStage(now, ordering) {
    var done = now.expects === "nothing";
    var keys = checkingIn ? "code" : now.expects === "name" ? "name" : "";
    var number = isSettled(now) ? state.number : 0;
    keyboard.open(keys);
    page.show("menu", ordering && !keys);
    page.show("consent", now.expects === "consent" && !keys);
    page.show("pick-up", done && !keys);
    page.show("answers", !checkingIn);
    page.draw("pick-up", number, function () {
      return number ? [page.make("p", "", "Your pick-up number"), page.make("strong", "", number)] : [];
    });
    if (ordering) { tiles.draw(now, state, tap); }
    page.find("answers").className = ordering || keys || done || now.expects === "consent" ? "" : "alone";
    page.draw("answers", [now.choices.filter(isAnswer), now.expects], function (data) {
      return data[0].map(choiceButton).concat(done && finishButton("primary", "Done"));
    });
  }

  function drawFooter(now) {
    var asides = now.choices.filter(function (choice) { return !isAnswer(choice); });
    page.draw("asides", [asides, Boolean(state.visit && !state.reply)], function (data) {
      return asides.map(choiceButton).concat(data[1] && finishButton("", "Start again"));
    });
    page.show("check-in", state.study && !checkingIn && !now.placed);
  }

  function drawDemo() {
    page.show("demo", state.demo && !trouble);
    page.draw("faces", state.demo || null, function (demo) {
      return (demo ? demo.faces.concat([[null, "Nobody"]]) : []).map(function (face) {
        return page.button(face[0] === demo.face ? "current" : "", face[1], function () {
          post("face", {face: face[0]});
        });
      });
    });
  }

  function draw() {
    var closed = closure(), now = reply();
    var open = !closed && Boolean(state.visit || checkingIn);
    var ordering = ORDERING.indexOf(now.expects) >= 0;
    var said = checkingIn ? "Please type your participant code." : now.text || "What would you like?";
    page.show("closed", closed);
    page.draw("closed-title", closed ? closed[0] : "");
    page.draw("closed-text", closed ? closed[1] : "");
    page.show("welcome", !closed && !open);
    page.show("captions", open);
    page.show("visit", open);
    page.show("footer", !closed);
    page.draw("heard", open ? state.heard : "");
    page.draw("said", open ? said : "");
    page.find("said").className = said.length > 130 ? "long" : "";
    drawBasket(now, ordering);
    drawStage(now, ordering);
    drawFooter(now);
    drawDemo();
  }

  /* Nothing that one customer typed or saw is left for the next. */
  function changeVisit() {
    if (kept.visit) {
      page.find("chat-text").value = "";
      page.find("chat-text").blur();
      clearTimeout(checkingIn);
      checkingIn = 0;
      keyboard.clear();
    }
    kept = {visit: state.visit, reply: null};
    tiles.reset();
  }

  function accept(answer) {
    state = answer;
    if (state.online && state.visit !== kept.visit) { changeVisit(); }
    kept.reply = state.reply || kept.reply;
    var turn = kept.visit + " " + reply().turn;
    if (turn !== lock.turn) {
      lock.turn = turn;
      page.notice();
      hold(SETTLING, "settling");
    }
    if (state.run !== menuRun) {
      menuRun = state.run;
      page.request(API + "menu", null, function (error, menu) {
        if (error) { menuRun = ""; } else { tiles.load(menu); }
      }, 20);
    }
  }

  var refresh = page.poll(API + "state", 250, function (error, answer) {
    failures = error ? failures + 1 : 0;
    trouble = failures > 1 ? error : null;
    if (answer) { accept(answer); }
    draw();
  });

  page.find("start").onclick = function () { tap("start"); };
  page.find("check-in").onclick = function () { checkIn(true); };
  page.find("entry-back").onclick = function () { checkIn(false); };

  page.find("entry").onsubmit = function () {
    var text = keyboard.field.value.trim();
    if (text && checkingIn) {
      post("check-in", {text: text}, function () { checkIn(false); });
    } else if (text) {
      tap("name", text);
    }
    return false;
  };

  page.find("chat").onsubmit = function () {
    var field = page.find("chat-text"), text = field.value;
    if (text.trim()) {
      post("say", {text: text}, function () {
        if (field.value === text) { field.value = ""; }
      });
    }
    return false;
  };
}());
