"""A released sweep is reported as before, and its checkpoint evaluates, serves and trains on."""

RUN = "runs/memn2n-grounded-dimension=16-epochs=12-hops=2/Task60/PB8/seed0"
MODEL = ("--model", f"{RUN}/checkpoint", "--device", "cpu")
TASK = "data/barista-personalised/barista-personalised-dataset/Task60/task8"
TRN, DEV, TST = (f"{TASK}/barista-personalised-task8-all-{s}.txt" for s in ("trn", "dev", "tst"))


def test_the_report_has_the_figures_of_the_release(barista, rows, assert_as_released):
    assert barista("report", "runs", "--out", "report", "--no-plots")[::2] == (0, "")
    assert_as_released(rows("report/results.csv"), "results.csv")


def test_the_sweep_has_nothing_left_to_run(barista):
    status, output, errors = barista("sweep", "grid.yaml", "--dry-run")
    assert status == 0 and "2, with 2 finished already" in output + errors


def test_the_checkpoint_scores_no_less_than_it_did(printed):
    [score] = printed("evaluate", *MODEL, "--train", TRN, "--test", TST)
    assert (score["dialogues"], score["turns"]) == (60, 388)
    assert score["correct"] >= 362 and score["right_orders"] >= 95


def test_the_checkpoint_serves_a_visit_in_its_own_words(chat, printed):
    turns = "Hello. | A mocha, please. | Large. | No, thanks. | Yes. | Wilhelmina Strake | Yes."
    answers = chat("1", turns, *MODEL)
    assert answers[4]["reply"] == "I have a large mocha . Shall I go ahead ?"
    [order] = printed("orders", "list")
    assert (order["customer"], order["status"]) == ("Wilhelmina Strake", "placed")
    assert [(line["item"], line["options"]) for line in order["order"]] == [
        ("mocha", {"size": "large"})
    ]


def test_its_training_resumes(printed):
    network = ("--model", "memn2n", "--grounded", "--set", "dimension=16", "--set", "hops=2")
    files = ("--train", TRN, "--dev", DEV, "--out", f"{RUN}/checkpoint")
    [summary] = printed("train", *network, *files, "--device", "cpu", "--epochs", 13, "--resume")
    assert summary["epochs"] == 13
