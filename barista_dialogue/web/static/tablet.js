/* The customer's page. ES5 only. It draws the state that it polls, and posts what is touched. */
(function () {
  "use strict";

  var API = "/tablet/api/";
  var ORDERING = ["order", "usual", "more", "confirmation"];
  var ANSWERS = ["yes", "no", "option", "item", "start", "usual", "last_order", "back"];
  var IN_BASKET = ["undo", "set_usual"];
  var PANELS = ["menu", "editor", "consent", "erase", "pick-up", "questionnaire", "helped", "keyboard"];
  var CALLS = {open: "The staff have been called. You can go on meanwhile.", answered: "\u2713 A member of staff is on the way."};
  var PATIENCE = 5000;  // for the reply to a tap
  var SETTLING = 350;  // in which a double tap's second half must not answer the next question
  var PRESENCE = 3000;  // between two reports that the screen is being touched
  var ENTRIES = {
    name: {keys: "name", hint: "Your name"},
    code: {keys: "code", hint: "Your participant code", question: "Please type your participant code."},
    allergy: {keys: "words", hint: "Such as nuts", question: "What are you allergic to? I will tell the staff."}
  };
  var NOBODY = {visit: "", turn: 0, expects: "order", said: "", heard: "", choices: [], basket: basket.EMPTY};

  var make = page.make, entry = page.find("entry-text");
  var state = NOBODY, trouble = null, failures = 0;
  var shown = {visit: "", turn: "", order: "", keys: ""};
  var asking = "", askingTimer;  // the entry that the page itself asks for, and not the robot
  var adding = false;  // the menu is open again, after the order was placed
  var helpedVisit = null;  // whose call was answered, which a further call does not undo
  var lock = 0, touched = 0;

  function hold(milliseconds, className, then) {
    clearTimeout(lock);
    page.find("screen").className = className;
    lock = setTimeout(function () {
      page.find("screen").className = "";
      if (then) { then(); }
    }, milliseconds);
  }

  function post(route, body, done) {
    page.once();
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

  function answer(route, body, done) {
    hold(PATIENCE, "waiting", function () {
      if (body.kind !== "start") { page.notice("No answer yet. Please try again, or tell me."); }
    });
    body.visit = state.visit;
    body.turn = state.turn;
    post(route, body, done);
  }

  function tap(kind, value) {
    answer("tap", {kind: kind, value: value || ""});
  }

  /* Browsing and typing answer nothing, but they show that the customer is still there. */
  function notePresence() {
    if (state.visit && Math.abs(Date.now() - touched) > PRESENCE) {
      touched = Date.now();
      page.request(API + "tap", {visit: state.visit, kind: "browse"}, function () {});
    }
  }

  /* Without an entry it closes the keyboard, as a minute does where no visit would end. */
  function ask(what) {
    clearTimeout(askingTimer);
    asking = what || "";
    if (asking === "code") { askingTimer = setTimeout(function () { ask(); }, 60000); }
    draw();
  }

  function closure() {
    if (trouble && (trouble.status === 401 || trouble.status === 403)) {
      return ["Please order at the counter", "Staff: this screen needs its address again."];
    }
    if (trouble) { return ["No connection", "I keep trying. Please order at the counter for now."]; }
    if (!state.online) { return ["One moment", "I'm starting up. You can also order at the counter."]; }
    return state.paused ? ["I'm taking a break", "Please order at the counter."] : null;
  }

  /* What the stage shows. A question with only buttons has no panel. */
  function panel(now) {
    if (asking || now.expects === "name") { return "keyboard"; }
    if (now.taken_over) { return "helped"; }
    if (now.asks === "ask_forget") { return "erase"; }
    if (now.expects === "consent" || now.expects === "check") { return now.expects; }
    if (editor.isOpen()) { return "editor"; }
    if (now.expects === "nothing" && questionnaire.isOpen()) { return "questionnaire"; }
    if (now.expects === "nothing") { return adding ? "menu" : "pick-up"; }
    return ORDERING.indexOf(now.expects) >= 0 ? "menu" : "option";
  }

  /* The way forward is green. Consent has none, nor has a check, which may be about cancelling. */
  function choiceButton(now, choice) {
    var yes = choice.kind === "yes", done = choice.kind === "no" && now.basket.lines.length > 0;
    var forward = now.expects === "more" || now.expects === "order" ? done : yes && ORDERING.indexOf(now.expects) >= 0;
    var look = now.asks === "ask_forget" ? yes && "danger" : forward && "primary";
    return page.button(choice.kind === "back" ? "back" : look || "", [
      make("span", "", page.capital(choice.label)),
      choice.price && make("span", "price", choice.price)
    ], function () { tap(choice.kind, choice.value); });
  }

  function choiceButtons(now, wanted) {
    return now.choices.filter(function (choice) { return wanted(choice.kind); }).map(choiceButton.bind(null, now));
  }

  function isAnswer(kind) {
    return ANSWERS.indexOf(kind) >= 0;
  }

  function answerButtons(now, stage) {
    if (asking) { return [page.button("back", "Back", function () { ask(); })]; }
    function setAdding(label, on) {
      return page.button("", label, function () { page.once(); adding = on; draw(); });
    }
    if (now.expects !== "nothing") { return choiceButtons(now, isAnswer); }
    if (stage === "questionnaire") { return questionnaire.buttons().concat(choiceButtons(now, isAnswer)); }
    if (stage !== "pick-up") { return [setAdding("Nothing more", false)]; }
    return [now.number && setAdding("Add something", true)].concat(
      choiceButtons(now, isAnswer),
      page.button("primary", "Done", function () { post("finish", {visit: state.visit}); })
    );
  }

  function numberParts(number) {
    return number ? [make("p", "", "Your pick-up number"), make("strong", "", number)] : [];
  }

  function drawKeyboard(what) {
    if (what !== shown.keys) {
      shown.keys = what;
      entry.value = "";
      entry.blur();
      entry.placeholder = what && ENTRIES[what].hint;
      entry.setAttribute("aria-label", entry.placeholder);
    }
    page.draw("keys", what, function () { return what ? keyboard.rows(ENTRIES[what].keys, entry) : []; });
  }

  function drawStage(now, stage) {
    var key = [now.choices, now.expects, now.asks, now.number, now.basket.lines.length, stage, asking, questionnaire.place()];
    var beside = stage === "menu" || stage === "editor";
    PANELS.forEach(function (name) { page.show(name, name === stage); });
    page.find("visit").className = "at-" + stage;
    drawKeyboard(asking || (stage === "keyboard" ? "name" : ""));
    page.draw("pick-up", now.number || 0, numberParts);
    // Without a call it may be a study's wizard, whom the customer must take for the robot.
    if (now.call === "answered") helpedVisit = now.visit;
    page.draw("helped", now.visit === helpedVisit ? "A member of staff is helping you with your order." :
      "Just tell me what you would like.");
    var values = now.choices.filter(function (choice) { return choice.value; }).length;
    page.find("answers").className = values > 12 ? "most" : values > 3 ? "many" : "";
    page.draw("answers", key, function () { return beside ? [] : answerButtons(now, stage); });
    page.draw("onward", key, function () {
      return stage === "menu" ? answerButtons(now, stage) :
        choiceButtons(now, function (kind) { return kind === "set_usual" && stage === "pick-up"; });
    });
    if (stage === "menu") { catalogue.draw(); }
    if (stage === "questionnaire") { questionnaire.draw(); }
    editor.draw();
  }

  function drawBasket(now, stage) {
    var usual = now.expects === "usual" && !now.basket.lines.length;
    var editable = !usual && ["menu", "option", "pick-up"].indexOf(stage) >= 0;
    page.draw("basket-title", usual ? "Your usual" : now.settled ? "Order placed" : "Your order");
    page.draw("basket-tools", [now.choices, stage], function () {
      return choiceButtons(now, function (kind) { return kind === "undo" && stage === "menu"; });
    });
    basket.draw(usual ? now.usual : now.basket, editable);
  }

  function drawCaptions(now, stage, open) {
    var said = !open ? "" : asking ? ENTRIES[asking].question : now.said || "What would you like?";
    var number = stage !== "pick-up" && now.number;
    page.draw("heard", asking ? "" : now.heard);
    page.draw("said", said);
    page.find("said").className = said.length > 170 ? "longer" : said.length > 85 ? "long" : "";
    page.find("activity").className = now.activity || "listening";
    page.draw("doing", page.capital(now.activity || "listening"));
    page.show("number", number);
    page.draw("number", number || 0, numberParts);
    page.find("call").className = now.call || "";
    page.draw("call", (!now.taken_over && CALLS[now.call]) || "");
  }

  function drawDemo() {
    page.show("demo", state.demo && !trouble);
    page.draw("faces", state.demo || null, function (demo) {
      return (demo ? demo.faces.concat([[null, "Nobody"]]) : []).map(function (face) {
        return page.toggle("", face[1], face[0] === demo.face, function () { post("face", {face: face[0]}); });
      });
    });
  }

  function draw() {
    var closed = closure(), now = closed ? NOBODY : state, stage = panel(now);
    var open = !closed && Boolean(state.visit || asking);
    page.show("closed", closed);
    page.draw("closed-title", closed ? closed[0] : "");
    page.draw("closed-text", closed ? closed[1] : "");
    page.show("welcome", !closed && !open);
    page.show("captions", open);
    page.show("visit", open);
    page.show("footer", !closed);
    document.body.className = now.recorded ? "recorded" : "";
    page.show("check-in", state.study && !asking && !now.number);
    page.draw("asides", now.choices, function () {
      return choiceButtons(now, function (kind) { return !isAnswer(kind) && IN_BASKET.indexOf(kind) < 0; });
    });
    drawDemo();
    drawCaptions(now, stage, open);
    drawStage(now, stage);
    drawBasket(now, stage);
  }

  /* Nothing that one customer typed or saw is left for the next. */
  function changeVisit() {
    if (shown.visit) {
      page.find("chat-text").value = "";
      page.find("chat-text").blur();
      clearTimeout(askingTimer);
      asking = "";
      drawKeyboard("");
    }
    shown.visit = state.visit;
    touched = 0;
    catalogue.reset();
    questionnaire.reset();
  }

  function accept(latest) {
    var turn = latest.visit + " " + latest.turn, order = latest.visit + JSON.stringify(latest.basket);
    state = latest;
    menu.follow(state.run);
    menu.soldOut = state.sold_out;
    menu.outOfHours = state.out_of_hours;
    questionnaire.follow(state.questions);
    if (!state.online) { return; }
    if (state.visit !== shown.visit) { changeVisit(); }
    if (order !== shown.order) {  // The line that was being edited may be another by now.
      shown.order = order;
      adding = false;
      editor.close();
    }
    if (turn !== shown.turn) {
      shown.turn = turn;
      page.notice();
      hold(SETTLING, "settling");
    }
  }

  catalogue.mount(page.find("menu"), function (item) { editor.add(item, state.visit); }, true);
  basket.mount(page.find("basket-order"));
  editor.mount(page.find("editor"), function (change, done) {
    answer("change", {change: change}, function () {
      catalogue.endSearch();
      done();
    });
  }, draw);

  questionnaire.mount(function (item, value, done) {
    post("answer", {visit: state.visit, item: item, value: value}, done);
  }, function () {
    hold(SETTLING, "settling");
    draw();
  });

  var refresh = page.poll(API + "state", 250, function (error, latest) {
    failures = error ? failures + 1 : 0;
    trouble = failures > 1 ? error : null;
    if (latest) { accept(latest); }
    draw();
  });

  ["touchstart", "mousedown", "keydown", "input", "wheel"].forEach(function (kind) {
    document.addEventListener(kind, notePresence, true);
  });
  page.find("start").onclick = function () { tap("start"); };
  page.find("check-in").onclick = function () { ask("code"); };
  page.find("tools").appendChild(page.button("tool", "Allergy?", function () { ask("allergy"); }));

  page.find("entry").onsubmit = function () {
    var text = entry.value.trim();
    if (text && asking === "code") {
      post("check-in", {text: text}, ask);
    } else if (text && asking) {
      post("say", {text: "I'm allergic to " + text}, ask);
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
